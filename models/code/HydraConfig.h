#pragma once

#include "models/code/ScriptOption.h"
#include "models/scripts/Term.h"

namespace tw {

/// The groups and keys of the config that a call to `hydra.main` in the file `script` names.
ScriptOptions readHydraConfig(const QString& root, const QString& script, const Term& call);

} // namespace tw
