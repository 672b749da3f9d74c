#pragma once

#include "models/base/NamedValue.h"

#include <QList>
#include <QString>

namespace tw {

inline const QString secretMask = QStringLiteral("••••");

/// Whether a variable or option called `name` would keep a secret, and `value` could be one.
bool isNamedSecret(const QString& name, const QString& value);

/// Keys and tokens of known shapes, and with their names, values such as `--password=…` and `--password …`.
QList<NamedValue> secretsIn(const QString& text);

QString maskSecrets(QString text);

} // namespace tw
