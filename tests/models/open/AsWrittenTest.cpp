#include "tests/support/Jobs.h"
#include "tests/support/Process.h"
#include "tests/support/Suite.h"

#include <QStringEncoder>

namespace tw::test {

class AsWrittenTest : public QObject {
    Q_OBJECT

    static QString config(const QString& arguments)
    {
        return "workerPoolSpecs:\n- machineSpec: {machineType: n1-standard-8}\n  replicaCount: 1\n  containerSpec:\n   "
               " imageUri: gcr.io/demo-project/t\n    args:\n"
               + arguments;
    }

    static QString command(const QString& more)
    {
        return "gcloud ai custom-jobs create --region=us-central1 "
               "--worker-pool-spec=machine-type=n1-standard-8,container-image-uri=i "
               + more;
    }

private slots:
    void validTextIsNeverRewritten_data()
    {
        QTest::addColumn<QString>("argument");
        for (const char* argument : {"--prompt=“你好”", "--prompt=Translate, “good morning” please", "--zh=你好　世界",
                                     "--name=a\u00a0b", "--range=1 – 2", "--zw=a\u200bb", "--it=‘s"})
            QTest::newRow(argument) << QString(argument);
    }

    void validTextIsNeverRewritten()
    {
        QFETCH(QString, argument);
        const QString python = "specs = [{'machine_spec': {'machine_type': 'm'}, 'container_spec': {'args': ['%1']}}]";
        for (const QString& text :
             {config("    - " + argument), command("--args='^|^" + argument + "'"), python.arg(argument)}) {
            const OpenedJob opened = openJob(text.toUtf8(), testRegistry()).value();
            QCOMPARE(opened.job.code.args, QStringList{argument});
            for (const Finding& finding : opened.findings)
                QVERIFY2(finding.rule != "mended-text", qPrintable(text));
        }
    }

    void typographyInPlaceOfSyntaxIsRepaired_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("clean");
        const QString yaml = config("    - a");
        const QString shell = command(R"(--display-name="my job" --args="--a,--b")");
        QTest::newRow("indented with no-break spaces") << QString(yaml).replace("  ", "\u00a0\u00a0") << yaml;
        QTest::newRow("after a colon") << QString(yaml).replace("imageUri: ", "imageUri:\u00a0") << yaml;
        QTest::newRow("curly machine") << QString(yaml).replace("n1-standard-8", "“n1-standard-8”") << yaml;
        QTest::newRow("curly command") << command("--display-name=“my job” --args=“--a,--b”") << shell;
        QTest::newRow("curly list") << command("--display-name='my job' --args=“--a,--b”") << shell;
        QTest::newRow("dash") << QString(shell).replace(" --region", " –region") << shell;
        QTest::newRow("space before a flag")
            << command("--display-name=j\u00a0--args=a") << command("--display-name=j --args=a");
        QTest::newRow("comment before JSON")
            << "// ours\n/* a\nb */\n{\"displayName\": \"a//b\", // why\n\"jobSpec\": {}}"
            << "{displayName: a//b, jobSpec: {}}";
    }

    void typographyInPlaceOfSyntaxIsRepaired()
    {
        QFETCH(QString, typed);
        QFETCH(QString, clean);
        const OpenedJob opened = openJob(typed.toUtf8(), testRegistry()).value();
        COMPARE_TEXT(exported(opened.job, ExportKind::JobFile), exported(jobFrom(clean), ExportKind::JobFile));
        QCOMPARE(opened.findings.value(0).rule, "mended-text");
    }

    void aByteOrderMarkIsHonoured()
    {
        const QString text = config("    - обучение");
        using Encoding = QStringConverter::Encoding;
        for (const Encoding encoding :
             {Encoding::Utf8, Encoding::Utf16LE, Encoding::Utf16BE, Encoding::Utf32LE, Encoding::Utf32BE}) {
            QStringEncoder encoder(encoding, QStringConverter::Flag::WriteBom);
            QCOMPARE(openJob(encoder(text), testRegistry()).value().job, jobFrom(text));
        }
    }

    void bytesThatAreNotUtf8AreATodoAtTheirLine()
    {
        const OpenedJob opened =
            openJob(config("    - fine\n    - ").toUtf8() + "\xEE\xE1\xF3\n# \xE9\n", testRegistry()).value();
        const Finding finding = findingOf(opened.job, "undecodable-text").value();
        QCOMPARE(finding.severity, Severity::Todo);
        QCOMPARE(opened.lineOf(finding, testRegistry()), 8);
        VERIFY_CONTAINS(finding.message, "Save the file as UTF-8");
        QCOMPARE(openJob(config("    - a # caf").toUtf8() + "\xE9\n", testRegistry()).value().job,
                 jobFrom(config("    - a")));
    }

    void relativeCodeIsBesideTheJobFile()
    {
        const Job job = openJob("trainwright: 2\nservice: vertex\nwizard: {localCode: [., lib/a.py, $CODE]}",
                                testRegistry(), "/team")
                            .value()
                            .job;
        QCOMPARE(job.wizard.localCode, QStringList({"/team", "/team/lib/a.py", "$CODE"}));
    }

    void aLongRunOfAdditionsIsRead()
    {
        const QString text = "args = []\n" + QString("args += ['a']\n").repeated(30'000)
                             + "specs = [{'machine_spec': {}, 'container_spec': {'args': args}}]";
        QCOMPARE(jobFrom(text).code.args.size(), 30'000);
    }
};

REGISTER_SUITE(AsWrittenTest)

} // namespace tw::test

#include "AsWrittenTest.moc"
