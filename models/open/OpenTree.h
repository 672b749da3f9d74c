#pragma once

#include "models/formats/TreeBuilder.h"
#include "models/open/OpenedJob.h"

namespace tw {

/// The last step of opening, whatever the text was: from a tree to a job.

/// Null if no service knows a tree of this shape. Its keys may be in any spelling.
const Service* serviceFor(const Tree& tree, const ServiceRegistry& registry);

/// `blanks` are the texts in it that could not be worked out.
Result<OpenedJob> openTree(const Tree& tree, const Service& service, const QStringList& blanks = {});

/// The tree with a misspelt top key put right, if that makes it a job.
std::optional<ParsedText> withTopKeyCorrected(const ParsedText& parsed, const ServiceRegistry& registry);

} // namespace tw
