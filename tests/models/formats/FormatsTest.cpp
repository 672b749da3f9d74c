#include "models/formats/Escaping.h"
#include "models/formats/Json.h"
#include "models/formats/Shell.h"
#include "models/formats/SourceText.h"
#include "models/formats/Yaml.h"
#include "tests/support/JobGenerator.h"
#include "tests/support/Jobs.h"
#include "tests/support/Process.h"
#include "tests/support/Suite.h"

#include <QStringConverter>
#include <QStringEncoder>

namespace tw::test {

class FormatsTest : public QObject {
    Q_OBJECT

private slots:
    void everyTextSurvivesYamlAndJson()
    {
        for (const QString& text : awkwardTexts()) {
            Tree tree;
            tree.set(text, Tree::list({text}));
            QVERIFY2(readYaml(writeYaml(tree))->tree == tree, qPrintable(writeYaml(tree)));
            QVERIFY2(readJson(writeJson(tree))->tree == tree, qPrintable(writeJson(tree)));
        }
    }

    void yamlQuotesWhatYaml11WouldMisread()
    {
        for (const QString text :
             {"2.10", "yes", "No", "y", "off", "null", "~", "1e-4", "010", "12:30", "2024-01-01", "", ".inf", "a:"})
            QCOMPARE(yamlQuote(text), '"' + text + '"');
        for (const QString text : {"n1-standard-4", "gs://bucket/a.tar.gz", "--epochs=10"})
            QCOMPARE(yamlQuote(text), text);
    }

    void numbersAreWrittenSoThatEveryReaderAgrees()
    {
        COMPARE_TEXT(writeYaml(treeFrom("[1e-7, 0.10, 1_000, +5, .5, 1e3]")),
                     "- 1.0e-07\n- 0.10\n- 1000\n- 5\n- 0.5\n- 1000\n");
    }

    void everyTextSurvivesBothShells()
    {
        SKIP_ON_WINDOWS("It needs bash.");
        QStringList words;
        for (const QString& text : awkwardTexts())
            words.append(shellQuote(text));
        QVERIFY(!words.join(' ').contains('\n'));
        for (const QString shell : {"bash", "zsh"}) {
            const Finished result = run({shell, {"-c", "printf '%s\\001' " + words.join(' ')}});
            QCOMPARE(result.output.split(QChar(1)), awkwardTexts() << QString());
        }
    }

    void aCommentCannotBeEndedEarly()
    {
        for (const char16_t lineBreak : {u'\n', u'\r', u'\x85', u'\x2028', u'\x2029', u'\f'}) {
            const QString comment = commentLine(QString("a") + QChar(lineBreak) + "serviceAccount: x");
            QVERIFY(!comment.chopped(1).contains(QChar(lineBreak)));
            QVERIFY(readYaml(comment)->tree.isNull());
        }
    }

    void aHereDocumentAvoidsItsOwnBody()
    {
        SKIP_ON_WINDOWS("It needs bash.");
        const QString body = "CONFIG\nCONFIG_2\n$(touch pwned)\n";
        QCOMPARE(
            run({"bash", {"-c", writeShell({.commands = {{.lines = {fixedWords("cat")}, .input = body}}})}}).output,
            body);
    }

    void anchorsAndMergeKeysAreExpanded()
    {
        const Tree tree = treeFrom("base: &b {a: 1, c: 2}\nown:\n  <<: *b\n  c: 3\n");
        QVERIFY(tree["own"] == treeFrom("{a: 1, c: 3}"));
    }

    void theFirstOfTwoKeysWins()
    {
        for (const QByteArray text : {"a: 1\na: 2\n", "{\"a\": 1,\n\"a\": 2}"}) {
            const ParsedText parsed = *readSource(text);
            QCOMPARE(parsed.tree["a"].text(), "1");
            QCOMPARE(parsed.findings.size(), 1);
            QCOMPARE(parsed.findings.first().line, 2);
        }
    }

    void jsonKeepsItsLines()
    {
        const Tree tree = readJson("{\n\"a\": 1\n,\"b\": [\n2,\n\"c\"\n]\n}")->tree;
        QCOMPARE(QList({tree["a"].line, tree["b"].line, tree.at("b[0]").line, tree.at("b[1]").line}),
                 QList({2, 3, 4, 5}));
    }

    void filesAsEditorsSaveThem()
    {
        const Tree expected = treeFrom("a: é\nb: [1]\n");
        QStringEncoder utf16(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom);
        for (const QByteArray& bytes :
             {QByteArray("\xEF\xBB\xBF"
                         "a: é\r\nb: [1]"),
              QByteArray(utf16.encode(u"a: é\nb: [1]\n")), QByteArray("{\"a\": \"é\", \"b\": [1,],}")})
            QVERIFY(readSource(bytes)->tree == expected);
    }

    void badTextIsRefusedWithItsLine_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("cause");
        QByteArray bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
        for (int i = 1; i < 9; ++i)
            bomb +=
                QString("a%1: &a%1 [%2]\n").arg(QString::number(i), QString("*a%1, ").arg(i - 1).repeated(10)).toUtf8();
        QTest::newRow("indent") << QByteArray("a: 1\n  b: 2\n") << 2 << "indentation";
        QTest::newRow("tab") << QByteArray("a:\n\tb: [\n") << 2 << "tabs";
        QTest::newRow("unclosed quote") << QByteArray("a: 1\nb: \"x\nc: 3\n") << 2 << "closing quote is missing";
        QTest::newRow("two documents") << QByteArray("a: 1\n---\nb: 2\n") << 3 << "second YAML document";
        QTest::newRow("json") << QByteArray("{\n\"a\": [1,\n\"b\": 2") << 3 << "not valid JSON";
        QTest::newRow("UTF-16 with no mark") << QByteArray("a\0:\0", 4) << 1 << "Save it as UTF-8";
        QTest::newRow("binary") << QByteArray("a\0b", 3) << 1 << "not a UTF-8 text file";
        QTest::newRow("cycle") << QByteArray("a: &a\n  b: *a\n") << 2 << "alias";
        QTest::newRow("deep") << QByteArray(2000, '[') << 1 << "100 levels";
        QTest::newRow("alias bomb") << bomb << 6 << "200,000";
        QTest::newRow("huge") << QByteArray(maxSourceBytes + 1, ' ') << 0 << "5 MB";
    }

    void badTextIsRefusedWithItsLine()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, cause);
        const Result<ParsedText> parsed = readSource(text);
        QVERIFY(!parsed);
        VERIFY_CONTAINS(parsed.error().message, cause);
        QTEST(parsed.error().line, "line");
    }

    void aLoneCommaEnds() { QVERIFY(readYaml(",")->tree.isNull()); }
};

REGISTER_SUITE(FormatsTest)

} // namespace tw::test

#include "FormatsTest.moc"
