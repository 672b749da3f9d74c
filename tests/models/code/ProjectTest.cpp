#include "models/code/CodeReading.h"
#include "models/code/Entries.h"
#include "models/code/Requirement.h"
#include "tests/support/Process.h"
#include "tests/support/Projects.h"
#include "tests/support/Suite.h"

namespace tw::test {

/// What is made of a chosen script or folder: its root, its entry and its image.
class ProjectTest : public QObject {
    Q_OBJECT

private slots:
    void aScriptBringsItsProject_data()
    {
        QTest::addColumn<QStringList>("files");
        QTest::addColumn<QString>("entry");
        QTest::newRow("alone") << QStringList{"a/train.py="} << "train.py";
        QTest::newRow("under a marker") << QStringList{"a/b/train.py=", "pyproject.toml="} << "a/b/train.py";
        QTest::newRow("the nearest marker")
            << QStringList{"a/b/train.py=", "a/requirements.txt=", ".git/HEAD="} << "b/train.py";
        QTest::newRow("an import from above") << QStringList{"a/train.py=import lib.x", "lib/x.py="} << "a/train.py";
        QTest::newRow("one example of many")
            << QStringList{"mnist/train.py=open('a.yaml')", "mnist/a.yaml=", ".git/HEAD="} << "train.py";
    }

    void aScriptBringsItsProject()
    {
        QFETCH(QStringList, files);
        QFETCH(QString, entry);
        const Project project(files);
        const QString script = project.path(files.first().section('=', 0, 0));
        const LocalProject found = locateProject(script, {}, false);
        QCOMPARE(found.entry, entry);
        QCOMPARE(found.folder + '/' + entry, script);
    }

    void aBroadFolderGivesOnlyTheScriptAndItsImports()
    {
        for (const QString name : {"Downloads/", "Desktop/"}) {
            const Project project({name + "train.py=import util", name + "util.py=", name + "taxes.pdf=",
                                   name + "requirements.txt=other", name + "scripts/a.py=import util"});
            const CodeFacts facts =
                readCode(sourceOf(locateProject(project.path(name + "train.py"), {}, false)), false);
            QCOMPARE(facts.files.files, QList<PackedFile>({{"train.py", 11}, {"util.py", 0}}));
            QCOMPARE(facts.dependencies.requirements, QStringList());
            QCOMPARE(locateProject(project.path(name + "scripts/a.py"), {}, false).folder,
                     project.path(name + "scripts"));
        }
    }

    void helpersAreNeverTheEntry_data()
    {
        QTest::addColumn<QStringList>("files");
        QTest::addColumn<QString>("module");
        QTest::newRow("tasks") << QStringList{"src/pkg/train.py=", "src/pkg/__init__.py=", "tasks.py=",
                                              "pyproject.toml=[project]\nname = 'pkg'"}
                               << "pkg.train";
        QTest::newRow("a submitter") << QStringList{"src/train.py=", "src/__init__.py=",
                                                    "launch.py=import google.cloud.aiplatform"}
                                     << "src.train";
        QTest::newRow("tests") << QStringList{"trainer/task.py=", "trainer/__init__.py=", "tests/__init__.py=",
                                              "tests/main.py="}
                               << "trainer.task";
    }

    void helpersAreNeverTheEntry()
    {
        QFETCH(QStringList, files);
        QFETCH(QString, module);
        const Project project(files);
        QCOMPARE(project.job().wizard.localProject.entry + '=', files.first());
        QCOMPARE(planPackage(project.path()).module, module);
    }

    void theImageFollowsTheCodeAndTheGpu_data()
    {
        QTest::addColumn<QStringList>("files");
        QTest::addColumn<Job>("machines");
        QTest::addColumn<QString>("image");
        QTest::addColumn<QString>("option");
        const QString torch = "train.py=import torch";
        QTest::newRow("no framework") << QStringList{"train.py="} << vertexJob() << "python:3.12-slim"
                                      << "";
        QTest::newRow("a newer Python") << QStringList{"train.py=", "pyproject.toml=project.requires-python = '>=3.13'"}
                                        << vertexJob() << "python:3.13-slim"
                                        << "";
        QTest::newRow("old pins") << QStringList{"train.py=", "requirements.txt=numpy==1.24.4"} << vertexJob()
                                  << "python:3.11-slim"
                                  << "";
        QTest::newRow("PyTorch") << QStringList{torch} << gpuJob() << "pytorch/pytorch:2.14.1-cuda12.6"
                                 << "--gpus=1";
        QTest::newRow("a new GPU") << QStringList{torch} << gpuJob("g4-standard-48", "NVIDIA_RTX_PRO_6000")
                                   << "pytorch/pytorch:2.11.0-cuda12.8"
                                   << "";
        QTest::newRow("an old torch") << QStringList{torch, "requirements.txt=torch==2.4.1"} << gpuJob()
                                      << "python:3.12-slim"
                                      << "--constraint=torch<2.11";
        QTest::newRow("TensorFlow") << QStringList{"train.py=import keras"} << gpuJob() << "python:3.12-slim"
                                    << "--install=tensorflow[and-cuda]";
        QTest::newRow("JAX") << QStringList{"train.py=import model", "model.py=import flax"} << gpuJob()
                             << "python:3.12-slim"
                             << "--install=jax[cuda12]";
    }

    void theImageFollowsTheCodeAndTheGpu()
    {
        QFETCH(QStringList, files);
        QFETCH(Job, machines);
        QFETCH(QString, image);
        QFETCH(QString, option);
        const Project project(files);
        const Job job = project.job({}, machines);
        VERIFY_CONTAINS(job.code.image, image);
        VERIFY_CONTAINS(exported(job, ExportKind::Json), option);
        COMPARE_TEXT(rulesAt(job, Severity::Warning).filter(QRegularExpression("image|torch|python")).join(' '), "");
    }

    void onlyAScriptThatMayHoldAJobIsSearchedForOne()
    {
        QVERIFY(isOnlyTrainingScript(SOURCE_DIR "/resources/examples/first-job/train.py"));
        for (const Job& job : {vertexJob(), aiPlatformJob(), tioneJob()}) {
            for (const ExportKind kind : {ExportKind::Python, ExportKind::Json})
                QVERIFY(!isOnlyTrainingScript(Project({"a.py=" + exported(job, kind)}).path("a.py")));
        }
        QVERIFY(!isOnlyTrainingScript(Project({"a.py=pools = [{'machine_spec': {}}]"}).path("a.py")));
    }

    void pipAgreesOnVersions()
    {
        SKIP_ON_WINDOWS("It needs pip.");
        QStringList questions;
        QString answers;
        for (const QString versions :
             {">=2.4", "==2.4.*", "~=2.4", "~=2.4.1", "!=2.4.1,<3", "==2.4", ">2.4.0", "<=2.10"}) {
            for (const QString version : {"2.3.9", "2.4", "2.4.0", "2.4.1", "2.10.0", "3.0"}) {
                questions << versions << version;
                answers += allowsVersion(versions, version) ? '1' : '0';
            }
        }
        const QString oracle = "import sys; from pip._vendor.packaging.specifiers import SpecifierSet as S\n"
                               "for a, b in zip(sys.argv[1::2], sys.argv[2::2]): print(int(b in S(a)), end='')";
        QCOMPARE(answers, run({systemPython(), QStringList{"-c", oracle} + questions}).output);
    }

    void aBadListNamesItsLine()
    {
        const Project project({"train.py=", "requirements.txt=numpy\n\npip install timm\n"});
        VERIFY_CONTAINS(findingOf(project.job(), "dependency-file").value().message, "requirements.txt, line 3");
        QCOMPARE(project.facts().dependencies.requirements, QStringList{"numpy"});
    }

    /// What users saved with version 3 must open in every later release. Never edit this file.
    void aVersionThreeFileOpensWhole()
    {
        const QString text = fileText(SOURCE_DIR "/tests/data/version-3.trainwright.yaml");
        COMPARE_TEXT(exported(jobFrom(text), ExportKind::JobFile), text);
    }
};

REGISTER_SUITE(ProjectTest)

} // namespace tw::test

#include "ProjectTest.moc"
