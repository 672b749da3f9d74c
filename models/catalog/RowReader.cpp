#include "models/catalog/RowReader.h"

#include "models/base/Text.h"
#include "models/job/Names.h"

#include <QJsonArray>

namespace tw {

void RowReader::complain(const QString& problem)
{
    if (m_problem.isEmpty())
        m_problem = problem;
}

QJsonValue RowReader::expect(const QJsonValue& value, const char* key, QJsonValue::Type type)
{
    if (value.type() == type)
        return value;
    const QMap<QJsonValue::Type, QString> names{{QJsonValue::String, tw::tr("text")},
                                                {QJsonValue::Double, tw::tr("a number")},
                                                {QJsonValue::Bool, tw::tr("true or false")},
                                                {QJsonValue::Array, tw::tr("a list")},
                                                {QJsonValue::Object, tw::tr("an object")}};
    complain(tw::tr("“%1” has a value that should be %2").arg(QLatin1String(key), names.value(type)));
    return {};
}

QJsonValue RowReader::take(const char* key, QJsonValue::Type type)
{
    if (m_taken.size() == m_row.size())
        return {};
    const QJsonValue value = m_row.value(QLatin1String(key));
    if (value.isUndefined())
        return {};
    m_taken.append(key);
    return value.isNull() ? value : expect(value, key, type);
}

void RowReader::readCommon(Row& row)
{
    row.id = text("id");
    static const QStringList confidences{"sourced", "recalled", "computed", "disputed"};
    row.sourced = choice("confidence", confidences) == 0;
    row.unsure = texts("unsure");
    row.traits = texts("traits");
    text("source");
}

QString RowReader::text(const char* key)
{
    return take(key, QJsonValue::String).toString();
}

QStringList RowReader::texts(const char* key)
{
    QStringList result;
    const QJsonArray items = take(key, QJsonValue::Array).toArray();
    for (const auto item : items)
        result.append(expect(item, key, QJsonValue::String).toString());
    return result;
}

std::optional<double> RowReader::number(const char* key)
{
    const QJsonValue value = take(key, QJsonValue::Double);
    if (value.toDouble() < 0 || value.toDouble() > std::numeric_limits<int>::max())
        complain(tw::tr("“%1” is out of range").arg(QLatin1String(key)));
    return value.isDouble() ? std::optional(value.toDouble()) : std::nullopt;
}

std::optional<bool> RowReader::flag(const char* key)
{
    const QJsonValue value = take(key, QJsonValue::Bool);
    return value.isBool() ? std::optional(value.toBool()) : std::nullopt;
}

QDate RowReader::date(const char* key)
{
    const QString written = text(key);
    const QDate parsed = QDate::fromString(written, Qt::ISODate);
    if (!written.isEmpty() && !parsed.isValid())
        complain(tw::tr("“%1” should be a date such as 2026-01-31").arg(QLatin1String(key)));
    return parsed;
}

int RowReader::choice(const char* key, const QStringList& choices)
{
    const QString written = text(key);
    if (!written.isEmpty() && !choices.contains(written))
        complain(tw::tr("“%1” should be %2").arg(QLatin1String(key), joinOr(choices)));
    return std::max(0, int(choices.indexOf(written)));
}

QHash<QString, double> RowReader::numbersByName(const char* key)
{
    QHash<QString, double> result;
    const QJsonObject object = take(key, QJsonValue::Object).toObject();
    for (auto it = object.begin(); it != object.end(); ++it)
        result.insert(it.key(), expect(it.value(), key, QJsonValue::Double).toDouble());
    return result;
}

QMap<QString, QString> RowReader::textsByName(const char* key)
{
    QMap<QString, QString> result;
    const QJsonObject object = take(key, QJsonValue::Object).toObject();
    for (auto it = object.begin(); it != object.end(); ++it)
        result.insert(it.key(), expect(it.value(), key, QJsonValue::String).toString());
    return result;
}

QMap<QString, QList<int>> RowReader::countsByName(const char* key)
{
    QMap<QString, QList<int>> result;
    const QJsonObject object = take(key, QJsonValue::Object).toObject();
    for (auto it = object.begin(); it != object.end(); ++it) {
        QList<int>& counts = result[it.key()];
        for (const auto count : expect(it.value(), key, QJsonValue::Array).toArray()) {
            counts.append(count.toInt());
            if (counts.last() < 1)
                complain(tw::tr("“%1” should list whole numbers of 1 or more").arg(QLatin1String(key)));
        }
    }
    return result;
}

QList<Topology> RowReader::topologies(const char* key)
{
    QList<Topology> result;
    for (const auto item : take(key, QJsonValue::Array).toArray()) {
        RowReader reader(expect(item, key, QJsonValue::Object).toObject());
        result.append(
            {reader.text("id"), int(reader.number("chips").value_or(1)), int(reader.number("vms").value_or(1))});
        complain(reader.problem());
    }
    return result;
}

QList<Pool> RowReader::pools(const char* key)
{
    Spec spec;
    for (const auto item : take(key, QJsonValue::Array).toArray()) {
        RowReader reader(expect(item, key, QJsonValue::Object).toObject());
        const auto role = roleFromId(reader.text("role"));
        if (!role)
            complain(tw::tr("a pool needs a “role”: master, worker, parameter-server or evaluator"));
        Pool& pool = spec.ensurePool(role.value_or(Role::Master));
        pool.count = qint64(reader.number("count").value_or(1));
        pool.hardware = reader.hardware("machine");
        complain(reader.problem());
    }
    return spec.pools;
}

Hardware RowReader::hardware(const char* machineKey)
{
    Hardware result{.machine = text(machineKey), .accelerator = text("accelerator"), .topology = text("topology")};
    for (const auto& [key, count] : {std::pair("acceleratorCount", &result.acceleratorCount),
                                     {"cores", &result.cores},
                                     {"memoryGb", &result.memoryGb}}) {
        if (const auto given = number(key))
            *count = qint64(*given);
    }
    return result;
}

QString RowReader::problem() const
{
    if (!m_problem.isEmpty() || m_taken.size() == m_row.size())
        return m_problem;
    QStringList unknown = m_row.keys();
    for (const char* key : m_taken)
        unknown.removeOne(QLatin1String(key));
    return tw::tr("“%1” is not a field of this table").arg(excerpt(unknown.value(0)));
}

} // namespace tw
