#pragma once

#include "models/job/Field.h"

#include <QString>

namespace tw {

inline const QString secretMask = QStringLiteral("••••");

/// Whether a variable or option called `name` would keep a secret, and `value` could be one.
bool isNamedSecret(const QString& name, const QString& value);

/// The name and value that a field gives: a variable's, or those of `--name=value` or `--name value`.
NamedValue namedValueAt(const Job& job, const Field& field);

/// Keys and tokens of known shapes, and with their names, values such as `--password=…` and `--password …`.
QList<NamedValue> secretsIn(const QString& text);

QString maskSecrets(QString text);

} // namespace tw
