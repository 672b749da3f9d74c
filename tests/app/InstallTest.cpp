#include "models/code/ArchiveWriter.h"
#include "models/edit/Edits.h"
#include "tests/app/TrainingMachine.h"
#include "tests/support/Suite.h"

namespace tw::test {

/// Has the real pip install each kind of list, from a folder of wheels.
class InstallTest : public MachineSuite {
    Q_OBJECT

    /// alpha needs beta. Returns the hashes of their first versions, as options for pip.
    static QStringList addWheels(const TrainingMachine& machine)
    {
        machine.addWheel("alpha", "2.0", {"beta"});
        machine.addWheel("beta", "2.0");
        QStringList hashes;
        for (const QString& path : {machine.addWheel("alpha", "1.0", {"beta"}), machine.addWheel("beta", "1.0")}) {
            QFile wheel(path);
            if (wheel.open(QIODevice::ReadOnly))
                hashes.append("--hash=sha256:" + hashOfFile(wheel, false).value());
        }
        return hashes;
    }

    static Job packageJob(const QStringList& paths)
    {
        Job job = vertexJob(
            "pythonPackageSpec: {executorImageUri: 'us-docker.pkg.dev/vertex-ai/training/tf-cpu.2-17.py310:latest'}");
        for (const QString& path : paths)
            addLocalCode(job, path);
        return job;
    }

    const QString m_printVersions = "import alpha, beta; print('has', alpha.__version__, beta.__version__)";

private slots:
    void eachListIsInstalled_data()
    {
        QTest::addColumn<QStringList>("files");
        QTest::addColumn<QString>("versions");
        QTest::newRow("nested files, from Windows")
            << QStringList{"requirements.txt=\uFEFF-r deps/base.txt  # shared\r\n",
                           "deps/base.txt=-c pins.txt\r\nalpha\r\n", "deps/pins.txt=beta<2"}
            << "2.0 1.0";
        QTest::newRow("hashes") << QStringList{"requirements.txt=alpha==1.0 \\\n    ALPHA\nbeta==1.0 \\\n    BETA\n"}
                                << "1.0 1.0";
        QTest::newRow("another name") << QStringList{"requirements-train.txt=alpha<2", "requirements-dev.txt=gone"}
                                      << "1.0 2.0";
        QTest::newRow("pyproject.toml") << QStringList{"pyproject.toml=[project]\nname='a'\ndependencies=['alpha<2']"}
                                        << "1.0 2.0";
        QTest::newRow("requirements beside pyproject.toml")
            << QStringList{"pyproject.toml=[project]\nname='a'", "requirements.txt=alpha"} << "2.0 2.0";
        QTest::newRow("setup.py") << QStringList{"setup.py=NEEDS = ['alpha<2']\nsetup(install_requires=NEEDS)"}
                                  << "1.0 2.0";
        QTest::newRow("uv.lock") << QStringList{R"(uv.lock=package = [
            {name = "a", version = "0", source = {virtual = "."}, dependencies = [{name = "alpha"}]},
            {name = "alpha", version = "1.0", dependencies = [{name = "beta"}]},
            {name = "beta", version = "1.0"}, {name = "pytest", version = "8.0"}])"}
                                 << "1.0 1.0";
        QTest::newRow("poetry.lock") << QStringList{"pyproject.toml=[tool.poetry.dependencies]\nalpha = '^1.0'",
                                                    R"(poetry.lock=package = [
            {name = "alpha", version = "1.0", dependencies = {beta = "*"}},
            {name = "beta", version = "1.0"}, {name = "pytest", version = "8.0", groups = ["dev"]}])"}
                                     << "1.0 1.0";
        QTest::newRow("Pipfile.lock") << QStringList{R"(Pipfile.lock={"default": {"alpha": {"version": "==1.0"}},
            "develop": {"pytest": {"version": "==8.0"}}})"}
                                      << "1.0 2.0";
        QTest::newRow("inline") << QStringList{"train.py=# /// script\n# dependencies = ['alpha<2']\n# ///\n"
                                               + m_printVersions}
                                << "1.0 2.0";
        QTest::newRow("conda") << QStringList{"environment.yml=dependencies: [ffmpeg, {pip: [alpha==1.0]}]"}
                               << "1.0 2.0";
    }

    void eachListIsInstalled()
    {
        QFETCH(QStringList, files);
        QFETCH(QString, versions);
        const TrainingMachine machine;
        const QStringList hashes = addWheels(machine);
        const Project project(QStringList{"train.py=" + m_printVersions}
                              + files.replaceInStrings("ALPHA", hashes[0]).replaceInStrings("BETA", hashes[1]));
        VERIFY_CONTAINS(machine.run(project.job()).output, "\nhas " + versions + '\n');
    }

    void theUserPicksAnotherListAndAddsToIt()
    {
        const TrainingMachine machine;
        addWheels(machine);
        const Project project({"train.py=" + m_printVersions, "requirements.txt=gone", "gpu.txt=alpha==1.0"});
        Job job = project.job();
        job.wizard.localProject.dependencyFile = "gpu.txt";
        job.wizard.localProject.extraPackages = {"beta<2"};
        VERIFY_CONTAINS(machine.run(job).output, "\nhas 1.0 1.0\n");
    }

    void gitAddressesIndexOptionsAndLocalWheelsWork()
    {
        TrainingMachine machine;
        writeFile(machine.extraPath("repository/alpha.py"), "__version__ = 'git'");
        writeFile(machine.extraPath("repository/setup.py"),
                  "import setuptools; setuptools.setup(name='alpha', py_modules=['alpha'])");
        const QString commit = "git init -q && git add . && git -c user.name=a -c user.email=a@b commit -qm a";
        QCOMPARE(run({"sh", {"-c", commit}, machine.extraPath("repository")}).status, 0);
        const Project project({"train.py=" + m_printVersions, ".gitignore=*.whl", "vendor/.keep=",
                               "requirements.txt=--find-links vendor\nbeta\ngit+file:///extra/repository#egg=alpha"});
        QVERIFY(QFile::rename(machine.addWheel("beta", "3.0"), project.path("vendor/beta-3.0-py3-none-any.whl")));
        machine.variables.insert("PIP_NO_BUILD_ISOLATION", "0");
        VERIFY_CONTAINS(machine.run(project.job()).output, "\nhas git 3.0\n");
    }

    void theImagesTorchStays()
    {
        const TrainingMachine machine;
        machine.addToImage("torch", "2.14.1");
        machine.addWheel("torch", "2.15.0");
        machine.addWheel("alpha", "1.0", {"torch"});
        machine.addWheel("alpha", "2.0", {"torch>=2.15"});
        const Project project({"train.py=import torch, alpha; print('has', alpha.__version__)",
                               "requirements.txt=torch==2.15.0\nnvidia-cublas-cu13==1\nalpha"});
        const Finished ran = machine.run(project.job());
        VERIFY_CONTAINS(ran.output, "Successfully installed alpha-1.0\n");
        VERIFY_CONTAINS(ran.output, "\nhas 1.0\n");
    }

    void withNothingToInstallPipIsNotCalled()
    {
        const TrainingMachine machine;
        machine.addToImage("torch", "2.14.1");
        writeFile(machine.extraPath("image/pip/__init__.py"), "raise SystemExit('pip was called')");
        const Project project({"train.py=import torch", "requirements.txt=# Only this.\ntorch"});
        QCOMPARE(machine.run(project.job()).status, 0);
        project.write({"requirements.txt=alpha"});
        const Finished failed = machine.run(project.job());
        VERIFY_CONTAINS(failed.output, "pip was called");
        VERIFY_CONTAINS(failed.output, "pip could not install");
        QCOMPARE(failed.status, 1);
    }

    void anExtensionIsCompiled()
    {
        // It is loaded as a plain library, so that Python's headers are not needed.
        const Project project(
            {"setup.py=from setuptools import *\nsetup(name='a', py_modules=[], ext_modules=[Extension('fast', "
             "['f.c'])])",
             "f.c=int answer(void) { return 42; }",
             "train.py=import ctypes, glob; print('got', ctypes.CDLL(glob.glob('./fast*.so')[0]).answer())"});
        const TrainingMachine machine;
        VERIFY_CONTAINS(machine.run(project.job()).output, "\ngot 42\n");
        QCOMPARE(machine.results(), QStringList());
    }

    void twoPackagesBothStayWithTheirFilesAndNeeds()
    {
        const TrainingMachine machine;
        const QStringList hashes = addWheels(machine);
        const Project project({"first/train.py=import os, helper\n" + m_printVersions
                                   + "\nprint(open(os.path.dirname(__file__) + '/conf/v3.1/a.yaml').read())",
                               "first/conf/v3.1/a.yaml=found", "first/pyproject.toml=[project]\nname = 'a'",
                               "first/requirements.txt=\uFEFF-r base.txt",
                               "first/base.txt=alpha==1.0 \\\n " + hashes[0], "second/helper.py="});
        const Job job = packageJob({project.path("first"), project.path("second/helper.py")});
        VERIFY_CONTAINS(machine.run(job).output, "has 1.0 2.0\nfound\n");
    }

    void aPackageCalledTestRuns()
    {
        const Project project({"test.py=print('trained')"});
        VERIFY_CONTAINS(TrainingMachine().run(packageJob({project.path("test.py")})).output, "trained\n");
    }
};

REGISTER_SUITE(InstallTest)

} // namespace tw::test

#include "InstallTest.moc"
