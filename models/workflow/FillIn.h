#pragma once

#include "models/job/Field.h"

namespace tw {

/// One thing to fill in, however it is spelt: `$BUCKET`, `${BUCKET}` and `<bucket>` are the same.
struct Blank {
    QString name;
    QStringList spellings;
    QList<Field> fields;
    QString suggestion; ///< The default that one of its spellings gives.
};

QList<Blank> blanksOf(const Job& job);

/// Replaces the blanks that have a value here, by name, everywhere.
void fillIn(Job& job, const QMap<QString, QString>& values);

} // namespace tw
