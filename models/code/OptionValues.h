#pragma once

#include "models/job/Tree.h"
#include "models/scripts/Term.h"

/// From what a script writes about an option to plain values.
namespace tw {

/// Null unless the term is a literal, or a list of them.
Tree literalTree(const Term& term);
/// None unless every item is known.
QStringList literalTexts(const Term& list);

/// These two give a ScriptOption's type.
QString typeOfLiteral(const Term& term);
QString typeNamed(const QString& name);

QString dashed(QString name);

} // namespace tw
