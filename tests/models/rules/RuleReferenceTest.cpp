#include "models/rules/CommonRules.h"
#include "tests/support/Jobs.h"
#include "tests/support/Process.h"
#include "tests/support/Suite.h"

namespace tw::test {

/// Writes docs/rules.md when TRAINWRIGHT_WRITE_DOCS is set, and otherwise checks that it is current.
class RuleReferenceTest : public QObject {
    Q_OBJECT

    static QString section(const QString& title, const Rules& rules)
    {
        QString text = "\n## " + title + "\n\n| Rule | At most | Checks | Why |\n|---|---|---|---|\n";
        for (const Rule& rule : rules)
            text += QString("| `%1` | %2 | %3 | %4 |\n")
                        .arg(rule.id, severityId(rule.severity), rule.checks, rule.why)
                        .replace('$', "\\$");
        return text;
    }

    static QString reference()
    {
        QString text = "# Rules\n\n"
                       "Generated from the rules by `packaging/dev docs`. A rule reports less than its severity here "
                       "when the fact behind\n"
                       "it is not certain. The [guide](guide.md#findings) explains the severities.\n";
        const Rules shared = commonRules();
        text += section("Shared by the services", shared);
        for (const Service* service : testRegistry().services()) {
            Rules own = service->rules();
            own.removeIf([&shared](const Rule& rule) {
                return std::any_of(shared.begin(), shared.end(),
                                   [&](const Rule& other) { return other.id == rule.id; });
            });
            text += section(service->capabilities().name, own);
        }
        return text + section("Reading a file", readingRules());
    }

private slots:
    void theReferenceIsCurrent()
    {
        const QString path = SOURCE_DIR "/docs/rules.md";
        if (qEnvironmentVariableIsSet("TRAINWRIGHT_WRITE_DOCS"))
            writeFile(path, reference());
        QVERIFY2(fileText(path) == reference(), "docs/rules.md is out of date: run packaging/dev docs");
    }
};

REGISTER_SUITE(RuleReferenceTest)

} // namespace tw::test

#include "RuleReferenceTest.moc"
