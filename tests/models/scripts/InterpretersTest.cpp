#include "models/formats/Json.h"
#include "tests/models/scripts/ScriptGenerator.h"
#include "tests/support/Jobs.h"
#include "tests/support/Process.h"
#include "tests/support/Suite.h"

namespace tw::test {

class InterpretersTest : public QObject {
    Q_OBJECT

    static constexpr int scriptCount = 500;

    /// Each script gives the arguments that the real interpreter got, or has a finding. A reader that always had one
    /// would fail too.
    static void compare(const QStringList& scripts, const Tree& expected)
    {
        QCOMPARE(expected.size(), scripts.size());
        int exact = 0;
        for (qsizetype i = 0; i < scripts.size(); ++i) {
            const Tree& args = expected.items()[size_t(i)];
            if (args.isNull())
                continue;
            const Result<OpenedJob> opened = openJob(scripts[i].toUtf8(), testRegistry());
            QVERIFY2(opened, qPrintable(scripts[i] + '\n' + opened.error().message));
            const bool isTold = opened->findings.size() > countOf(opened->findings, Severity::Note)
                                || !opened->job.wizard.blanks.isEmpty();
            QVERIFY2(isTold || opened->job.code.args == args.strings(),
                     qPrintable(scripts[i] + "\nread as " + opened->job.code.args.join('|') + "\nbut is  "
                                + args.strings().join('|')));
            exact += isTold ? 0 : 1;
        }
        QVERIFY2(exact > scripts.size() / 8, qPrintable(QString::number(exact)));
    }

private slots:
    void pythonIsNeverMisreadInSilence()
    {
        ScriptGenerator generator(12);
        QStringList scripts;
        std::generate_n(std::back_inserter(scripts), scriptCount, [&generator] { return generator.python(); });
        const QString runner = "import json, sys\ndef args(text):\n    names = {}\n    try:\n        exec(text, "
                               "names)\n    except Exception:\n        return None\n"
                               "    return names['job']['trainingInput']['args']\nprint(json.dumps([args(t) for t in "
                               "json.load(sys.stdin)]))";
        const Finished python = run({defaultPython(),
                                     {"-X", "utf8", "-W", "ignore", "-c", runner},
                                     {},
                                     writeJson(Tree::list(scripts)).toUtf8()});
        compare(scripts, readJson(python.output).value().tree);
    }

    void bashIsNeverMisreadInSilence()
    {
        SKIP_ON_WINDOWS("It needs bash.");
        ScriptGenerator generator(12);
        QStringList scripts;
        std::generate_n(std::back_inserter(scripts), scriptCount, [&generator] { return generator.bash(); });
        const QString runner =
            "gcloud() { shift 6; printf '%s|' \"$@\"; }\n(\n" + scripts.join("\n); echo; (\n") + "\n); echo\n";
        Tree expected = Tree::list();
        for (const QString& line : run({"bash", {"-s"}, {}, runner.toUtf8()}).output.chopped(1).split('\n'))
            expected.append(line.endsWith("end|") ? Tree::list(line.chopped(1).split('|')) : Tree());
        compare(scripts, expected);
    }
};

REGISTER_SUITE(InterpretersTest)

} // namespace tw::test

#include "InterpretersTest.moc"
