#pragma once

#include "models/rules/Rule.h"

namespace tw {

/// The findings that reading can make, for the rule reference. They have no check to run.
Rules readingRules();

} // namespace tw
