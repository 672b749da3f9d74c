#pragma once

#include "models/rules/Rule.h"

namespace tw {

/// The rules that hold for every service, one topic a file.
Rules requiredValueRules();
Rules environmentRules();
Rules valueRules();
Rules schemaRules();
Rules planRules();

} // namespace tw
