#pragma once

#include "app/cli/Invocation.h"

namespace tw::cli {

/// Standard output holds the result alone.
void printResult(const QString& text);
/// One line on standard error.
void printMessage(const QString& text);

ExitStatus runCheck(const Invocation& call, const Workbench& workbench);
ExitStatus runExport(const Invocation& call, const Workbench& workbench);
ExitStatus runCost(const Invocation& call, const Workbench& workbench);
ExitStatus runExplain(const Invocation& call, const Workbench& workbench);

} // namespace tw::cli
