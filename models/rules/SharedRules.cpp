#include "models/rules/SharedRules.h"

namespace tw {

Rules sharedRules()
{
    return machineRules() + acceleratorRules() + availabilityRules() + diskRules() + frameworkRules() + codeRules()
           + localCodeRules() + projectImageRules() + environmentRules() + projectRules() + labelRules() + valueRules()
           + tuningRules() + schemaRules() + planRules();
}

} // namespace tw
