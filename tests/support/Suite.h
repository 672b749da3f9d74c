#pragma once

#include "models/base/Platform.h"

#include <QTest>

#include <functional>
#include <memory>

namespace tw::test {

using SuiteFactory = std::function<std::unique_ptr<QObject>()>;
bool registerSuite(const QString& name, const SuiteFactory& factory);

/// Runs the suite that the first argument names, or all of them. The other arguments go to Qt Test.
int runSuites(const QStringList& arguments);

/// Makes the run end as skipped, not passed, so that CTest shows it.
void markSuiteSkipped();

} // namespace tw::test

#define REGISTER_SUITE(Class)                                                                                          \
    const bool registered##Class = tw::test::registerSuite(#Class, [] { return std::make_unique<Class>(); });

#define SKIP_ON_WINDOWS(reason)                                                                                        \
    do {                                                                                                               \
        if (tw::isWindows)                                                                                             \
            QSKIP(reason);                                                                                             \
    } while (false)

/// Compares texts that span lines, and shows both in full.
#define COMPARE_TEXT(actual, expected)                                                                                 \
    do {                                                                                                               \
        const QString actualText = QString() + (actual);                                                               \
        const QString expectedText = QString() + (expected);                                                           \
        QVERIFY2(actualText == expectedText,                                                                           \
                 qPrintable("\n--- actual\n" + actualText + "\n--- expected\n" + expectedText));                       \
    } while (false)

#define VERIFY_PRESENCE(text, part, wanted)                                                                            \
    do {                                                                                                               \
        const QString wholeText = QString() + (text);                                                                  \
        QVERIFY2(wholeText.contains(part) == (wanted), qPrintable(#part " in:\n" + wholeText));                        \
    } while (false)
#define VERIFY_CONTAINS(text, part) VERIFY_PRESENCE(text, part, true)
#define VERIFY_LACKS(text, part) VERIFY_PRESENCE(text, part, false)
