#pragma once

#include "models/rules/Rule.h"

/// The rules that services share, one topic a file.
namespace tw {

Rules machineRules();
Rules acceleratorRules();
Rules availabilityRules();
Rules diskRules();
Rules frameworkRules();
Rules codeRules();
Rules localCodeRules();
Rules projectImageRules();
Rules environmentRules();
Rules jobSettingRules();
Rules labelRules();
Rules valueRules();
Rules tuningRules();
Rules schemaRules();
Rules planRules();

/// All of the above.
Rules commonRules();

/// Reports a duration that is not written as seconds, and proposes the right spelling.
void checkDurationForm(RuleContext& context, const Field& field);

} // namespace tw
