#pragma once

#include <QStringList>

class QJsonObject;

namespace tw::test {

/// Why Google's JSON parser would refuse this body for that collection, by its discovery document; empty if it would
/// not.
QString schemaViolation(const QJsonObject& body, const QString& collection);

} // namespace tw::test
