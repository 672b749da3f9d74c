#include "app/cli/Commands.h"

#include <cstdio>

namespace {

using namespace tw;
using namespace tw::cli;

ExitStatus run(const Invocation& call)
{
    if (call.command == "help" || call.command == "version") {
        printResult(call.command == "help" ? usage() : "trainwright-cli " TRAINWRIGHT_VERSION "\n");
        return Fine;
    }
    const Workbench workbench(QDate::currentDate(), Workbench::defaultUserCatalogPath());
    if (!workbench.catalogProblem().isEmpty())
        printMessage(workbench.catalogProblem());
    const QMap<QString, decltype(&runCheck)> commands{
        {"check", runCheck},   {"export", runExport}, {"cost", runCost},      {"preflight", runPreflight},
        {"submit", runSubmit}, {"size", runSize},     {"explain", runExplain}};
    return commands.value(call.command)(call, workbench);
}

} // namespace

int main(int argc, char* argv[])
{
    // No QCoreApplication: it would take options such as -qmljsdebugger for itself.
    QStringList arguments;
    for (int i = 0; i < argc; ++i)
        arguments.append(QString::fromLocal8Bit(argv[i]));
    const Result<Invocation> call = parseInvocation(arguments);
    if (!call) {
        printMessage(tr("%1 See trainwright-cli --help.").arg(call.error().message));
        return Unreadable;
    }
    const ExitStatus status = run(*call);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        printMessage(tr("The result could not be written to standard output."));
        return Unreadable;
    }
    return status;
}
