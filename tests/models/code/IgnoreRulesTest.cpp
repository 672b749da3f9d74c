#include "models/code/CodeReading.h"
#include "tests/support/Process.h"
#include "tests/support/Projects.h"
#include "tests/support/Suite.h"

#include <QRandomGenerator>

namespace tw::test {

class IgnoreRulesTest : public QObject {
    Q_OBJECT

    static QString git(const Project& project, const QStringList& arguments, const QString& input = {})
    {
        QProcessEnvironment environment;
        environment.insert("GIT_CONFIG_NOSYSTEM", "1");
        return run({"git", arguments, project.path(), input.toUtf8(), environment}).output;
    }

private slots:
    void gitAgreesOnGeneratedRules()
    {
        SKIP_ON_WINDOWS("It needs git.");
        const QStringList patterns =
            QString("*.bin|!*.bin|!keep.bin|/a.bin|data|data/|!data/|/data/*|data/**|**/deep|"
                    "!deep/|deep/*.txt|*|!*/|!*.txt|[ab].*|?.txt|\\#x|#x|a b|a b  |src/**/b.txt|"
                    "!/src/a.bin|*.BIN|é*||src|!src")
                .split('|');
        QStringList files;
        for (const QString folder : {"", "data/", "data/deep/", "src/", "src/data/", "src/deep/"}) {
            for (const char* name : {"a.bin", "keep.bin", "b.txt", "#x", "a b", "été"})
                files.append(folder + name);
        }
        const Project project(files);
        git(project, {"init", "-q"});
        QRandomGenerator random(7);
        for (int round = 0; round < 150; ++round) {
            QStringList rules;
            for (const QString folder : {"", "src/", "data/"}) {
                rules.append(folder + ".gitignore=");
                for (int count = random.bounded(4); count > 0; --count)
                    rules.last() += patterns[random.bounded(patterns.size())] + (round % 2 ? "\r\n" : "\n");
            }
            project.write(rules);
            const QStringList ignored = git(project, {"check-ignore", "-z", "--stdin"}, files.join(u'\0')).split(u'\0');
            const QStringList packed = project.packedFiles();
            for (const QString& file : std::as_const(files))
                QVERIFY2(packed.contains(file) != ignored.contains(file), qPrintable(file + '\n' + rules.join('\n')));
        }
    }

    void aCommittedFileIsPackedAsGitKeepsIt()
    {
        SKIP_ON_WINDOWS("It needs git.");
        const Project project({".gitignore=data", "app/train.py=", "app/data/kept.txt=", "app/data/new.txt="});
        git(project, {"init", "-q"});
        git(project, {"add", "--force", "app/data/kept.txt"});
        const FileList list = readCode({project.path("app")}, false).files;
        QVERIFY(list.contains("data/kept.txt") && !list.contains("data/new.txt"));
    }

    void gcloudignoreHasTheLastWord()
    {
        const Project project({".gitignore=*.csv\n*.log", ".gcloudignore=#!include:.gitignore\n!a.csv\n*.md\n.g*",
                               "a.csv=", "b.csv=", "a.log=", "a.md=", "train.py="});
        QCOMPARE(project.packedFiles(), QStringList({"a.csv", "train.py"}));
    }
};

REGISTER_SUITE(IgnoreRulesTest)

} // namespace tw::test

#include "IgnoreRulesTest.moc"
