#include "tests/support/Suite.h"

#include "models/base/Task.h"
#include "models/base/Translations.h"

#include <QMap>

namespace tw::test {
namespace {

constexpr int skippedStatus = 77;
bool suiteSkipped = false;

QMap<QString, SuiteFactory>& suites()
{
    static QMap<QString, SuiteFactory> all;
    return all;
}

} // namespace

bool registerSuite(const QString& name, const SuiteFactory& factory)
{
    suites().insert(name, factory);
    return true;
}

void markSuiteSkipped()
{
    suiteSkipped = true;
}

int runSuites(const QStringList& arguments)
{
    setLanguage(QLocale(QLocale::English));
    const bool named = suites().contains(arguments.value(1));
    // Qt 6.4's crash handler can attach a debugger over and over, so that a crashed test never ends.
    const QStringList options = QStringList{arguments.first(), "-nocrashhandler"} + arguments.mid(named ? 2 : 1);
    int failures = 0;
    for (const QString& name : named ? arguments.mid(1, 1) : suites().keys())
        failures += QTest::qExec(suites().value(name)().get(), options);
    Task::waitForAll();
    return failures > 0 ? 1 : suiteSkipped && named ? skippedStatus : 0;
}

} // namespace tw::test
