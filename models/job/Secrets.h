#pragma once

#include <QString>

namespace tw {

/// Whether a variable or option called `name` would keep a secret, and `value` could be one.
bool isNamedSecret(const QString& name, const QString& value);

/// Hides keys and tokens of known shapes, and values such as `--password=…`.
QString maskSecrets(QString text);

} // namespace tw
