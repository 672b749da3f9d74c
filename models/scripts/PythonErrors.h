#pragma once

#include "models/scripts/PythonSyntax.h"

#include <optional>

namespace tw {

/// The first mistake for which Python 3 would refuse the file. It does not find every kind.
std::optional<Failure> syntaxErrorIn(const SyntaxNode& root);

/// A mistake within one call's arguments, one function's parameters or one literal, which the grammar lets through.
std::optional<Failure> errorWithin(const SyntaxNode& node);

/// Or an unclosed quote.
bool hasUnclosedBracket(const SyntaxNode& root);

} // namespace tw
