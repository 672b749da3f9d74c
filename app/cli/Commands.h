#pragma once

#include "app/cli/Invocation.h"

namespace tw::cli {

/// Standard output holds the result alone.
void printResult(const QString& text);
/// One line on standard error.
void printMessage(const QString& text);

/// Opens the call's one file, or says on standard error why it can't.
std::optional<Opened> openOrReport(const Invocation& call, const Workbench& workbench);
/// Prints the job's errors on standard error.
ExitStatus reportErrors(const Invocation& call, const Opened& opened, const Workbench& workbench);

ExitStatus runCheck(const Invocation& call, const Workbench& workbench);
ExitStatus runExport(const Invocation& call, const Workbench& workbench);
ExitStatus runCost(const Invocation& call, const Workbench& workbench);
ExitStatus runPreflight(const Invocation& call, const Workbench& workbench);
ExitStatus runExplain(const Invocation& call, const Workbench& workbench);

} // namespace tw::cli
