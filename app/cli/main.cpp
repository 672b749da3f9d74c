#include "app/cli/Commands.h"

#include <QFileInfo>

#include <cstdio>

namespace {

using namespace tw;
using namespace tw::cli;

/// Compiling the rules' patterns to machine code takes longer than it saves on one small file.
void interpretPatternsIfBrief(const Invocation& call)
{
    constexpr qint64 smallFileBytes = 20'000;
    if (call.command == "check" && call.files.size() == 1 && QFileInfo(call.files.first()).isFile()
        && QFileInfo(call.files.first()).size() <= smallFileBytes)
        qputenv("QT_ENABLE_REGEXP_JIT", "0");
}

ExitStatus run(const Invocation& call)
{
    if (call.command == "help" || call.command == "version") {
        printResult(call.command == "help" ? usage() : "trainwright-cli " TRAINWRIGHT_VERSION "\n");
        return Fine;
    }
    interpretPatternsIfBrief(call);
    const ServiceRegistry registry(QDate::currentDate(), ServiceRegistry::defaultUserCatalogPath());
    if (!registry.catalogProblem().isEmpty())
        printMessage(registry.catalogProblem());
    const QMap<QString, decltype(&runCheck)> commands{
        {"check", runCheck},         {"export", runExport}, {"cost", runCost},
        {"preflight", runPreflight}, {"submit", runSubmit}, {"size", runSize},
        {"explain", runExplain},     {"pack", runPack},     {"rehearse", runRehearse}};
    return commands.value(call.command)(call, registry);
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
