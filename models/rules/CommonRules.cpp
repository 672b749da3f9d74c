#include "models/rules/CommonRules.h"

namespace tw {

Rules commonRules()
{
    return machineRules() + acceleratorRules() + availabilityRules() + diskRules() + frameworkRules() + codeRules()
           + localCodeRules() + projectImageRules() + environmentRules() + jobSettingRules() + labelRules()
           + valueRules() + tuningRules() + schemaRules() + planRules();
}

} // namespace tw
