#pragma once

#include "models/base/Result.h"

#include <QJsonObject>

namespace tw {

/// Makes a JSON Web Token with these claims, signed with RS256 by a private key in PEM form.
Result<QByteArray> signJwt(const QJsonObject& claims, const QString& keyId, const QByteArray& privateKey);

} // namespace tw
