#pragma once

#include <QString>

namespace tw {

inline const QString secretMask = QStringLiteral("••••");

/// Whether a variable or option called `name` would keep a secret, and `value` could be one.
bool isNamedSecret(const QString& name, const QString& value);

/// Hides keys and tokens of known shapes, and values such as `--password=…` and `--password …`.
QString maskSecrets(QString text);

} // namespace tw
