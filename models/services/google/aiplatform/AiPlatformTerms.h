#pragma once

#include "models/services/google/rules/GoogleRules.h"

/// What the files of this folder share. A pool's extras are the rest of its `<role>Config`.
namespace tw::aiplatform {

DECLARE_TR_FOR_NAMESPACE(tw::aiplatform)

/// "parameterServer": the start of a role's keys.
QString keyPrefix(Role role);
/// The closest job ID that the service takes.
QString validJobId(const QString& name, const Catalog& catalog);

Rules tierRules();
Rules tpuRules();
Rules runtimeRules();
Rules settingRules();

} // namespace tw::aiplatform
