#pragma once

#include "models/catalog/Rows.h"

#include <QJsonObject>

namespace tw {

/// Reads one catalog row, and remembers the first thing that is wrong with it.
class RowReader {
public:
    explicit RowReader(QJsonObject row) : m_row(std::move(row)) { m_taken.reserve(m_row.size()); }

    void readCommon(Row& row);
    QString text(const char* key);
    QStringList texts(const char* key);
    std::optional<double> number(const char* key);
    std::optional<bool> flag(const char* key);
    QDate date(const char* key);
    /// The position of the key's value among `choices`; the first where it is absent.
    int choice(const char* key, const QStringList& choices);
    QHash<QString, double> numbersByName(const char* key);
    QMap<QString, QString> textsByName(const char* key);
    QMap<QString, QList<int>> countsByName(const char* key);
    QList<Topology> topologies(const char* key);
    QList<Pool> pools(const char* key);
    Hardware hardware(const char* machineKey);

    /// Empty when every field was known and well formed.
    QString problem() const;

private:
    QJsonValue take(const char* key, QJsonValue::Type type);
    QJsonValue expect(const QJsonValue& value, const char* key, QJsonValue::Type type);
    void complain(const QString& problem);

    QJsonObject m_row;
    QList<const char*> m_taken;
    QString m_problem;
};

} // namespace tw
