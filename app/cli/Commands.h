#pragma once

#include "app/cli/Invocation.h"
#include "models/workflow/Preflight.h"

#include <QCoreApplication>

namespace tw::cli {

/// Standard output holds the result alone.
void printResult(const QString& text);
/// One line on standard error.
void printMessage(const QString& text);

/// Null where there is nobody to ask.
QString ask(const QString& question);

/// A command that packs the code reads it then, and need not do so twice.
enum class CodeReading { Facts, None };

/// Opens the call's one file, or says on standard error why it can't.
std::optional<Opened> openOrReport(const Invocation& call, const Workbench& workbench,
                                   CodeReading reading = CodeReading::Facts);
/// Prints the job's errors on standard error.
ExitStatus reportErrors(const Invocation& call, const Opened& opened, const Workbench& workbench);

/// Prints all but the notes on standard error, and returns every finding.
QList<Finding> reportFindings(const Invocation& call, const Opened& opened, const Workbench& workbench);

/// Null, after saying so, if `--to` names no service.
const Service* serviceOrReport(const QString& id, const Workbench& workbench);

Tree numberOrNull(std::optional<double> value);

/// "FILE:LINE: severity: message [rule]".
QString findingLine(const QString& path, const Finding& finding);

/// The network needs an application object, which the offline commands do without.
std::unique_ptr<QCoreApplication> startNetworking();

QString preflightText(const QList<Preflight::Row>& rows);

ExitStatus runCheck(const Invocation& call, const Workbench& workbench);
ExitStatus runExport(const Invocation& call, const Workbench& workbench);
ExitStatus runCost(const Invocation& call, const Workbench& workbench);
ExitStatus runPreflight(const Invocation& call, const Workbench& workbench);
ExitStatus runSubmit(const Invocation& call, const Workbench& workbench);
ExitStatus runPack(const Invocation& call, const Workbench& workbench);
ExitStatus runRehearse(const Invocation& call, const Workbench& workbench);
ExitStatus runSize(const Invocation& call, const Workbench& workbench);
ExitStatus runExplain(const Invocation& call, const Workbench& workbench);

} // namespace tw::cli
