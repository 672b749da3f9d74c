#include "models/export/Resolve.h"
#include "models/formats/Json.h"
#include "tests/support/JobGenerator.h"
#include "tests/support/Process.h"
#include "tests/support/Projects.h"
#include "tests/support/Suite.h"

#include <QFileInfo>

namespace tw::test {

class LaunchFilesTest : public QObject {
    Q_OBJECT

    static QString command(const QString& machine)
    {
        return "gcloud ai custom-jobs create --worker-pool-spec=container-image-uri=i,machine-type=" + machine;
    }

    static QString config(const QString& machine)
    {
        return "workerPoolSpecs:\n- machineSpec: {machineType: " + machine + "}\n";
    }

    static QString sdk(const QString& rest)
    {
        return "from google.cloud import aiplatform as ai\nai.init(project='p1', staging_bucket='gs://b1')\n"
               "job = ai.CustomContainerTrainingJob('demo', 'i', ['python', 'a.py'])\n"
               + rest;
    }

    static QString notebook(const QStringList& sources)
    {
        Tree cells;
        cells.append(treeFrom("{cell_type: markdown, source: '```yaml'}"));
        for (const QString& source : sources) {
            Tree cell = treeFrom("{cell_type: code}");
            cell.set("source", Tree::list({source}));
            cells.append(cell);
        }
        Tree whole = treeFrom("{nbformat: 4}");
        whole.set("cells", cells);
        return writeJson(whole);
    }

    /// Opens the first of the files.
    static Result<OpenedJob> open(const QStringList& files)
    {
        const Project project(files);
        const QString path = project.path(files.first().section('=', 0, 0));
        return openJob(fileText(path).toUtf8(), testRegistry(), QFileInfo(path).path());
    }

    static QString summaryOf(const OpenedJob& opened)
    {
        QStringList parts{opened.job.pools.value(0).hardware.machine};
        for (const Finding& finding : opened.findings) {
            if (finding.severity != Severity::Note)
                parts.append(finding.rule + ':' + QString::number(finding.line));
        }
        return parts.join(' ');
    }

private slots:
    void eachFormGivesItsMachine_data()
    {
        QTest::addColumn<QStringList>("files");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QStringList& files, const QString& expected = "big") {
            QTest::newRow(name) << files << expected;
        };
        const QString withConfig = "gcloud ai custom-jobs create --config=c.yaml";

        row("SDK default", {"a.py=" + sdk("job.run()")}, "n1-standard-4");
        row("unpacked", {"a.py=" + sdk("def go(m='small'):\n    job.submit(**dict(machine_type=m))\ngo('big')")});
        row("never called",
            {"a.py=" + sdk("SIZES = {'s': 'big'}\ndef go(size='s'):\n    job.run(machine_type=SIZES[size])")});
        row("argparse", {"a.py="
                         + sdk("import argparse\np = argparse.ArgumentParser()\np.add_argument('-m', '--machine', "
                               "default='big')\njob.run(machine_type=p.parse_args().machine)")});
        row("behind a flag",
            {"a.py="
             + sdk("p.add_argument('--go', action='store_true')\nif p.parse_args().go:\n    "
                   "job.run(machine_type='big')")},
            "big assumed-value:5");
        row("settings",
            {"a.py=" + sdk("from conf.sizes import M\njob.run(machine_type=M)"), "conf/sizes.py=M = 'big'"});
        row("settings in YAML",
            {"a.py=" + sdk("import yaml\nc = yaml.safe_load(open('c.yaml'))\njob.run(machine_type=c['m'])"),
             "c.yaml=m: big"});
        row("unknown settings", {"a.py=" + sdk("M = 'big'\nfrom elsewhere import *\njob.run(machine_type=M)")},
            "big assumed-value:5");
        row("unknown arguments", {"a.py=" + sdk("job.run(machine_type='big', **more())")}, "big unread-part:4");
        row("a lone accelerator", {"a.py=" + sdk("job.run(machine_type='big', accelerator_type='NVIDIA_L4')")},
            "big unread-flag:4");
        row("component",
            {"a.py=from x import create_custom_training_job_from_component as f\nf(step, machine_type='big')"});
        row("subprocess", {"a.py=import subprocess\nm = 'big'\nsubprocess.run(f'" + command("{m}") + "'.split())"});
        row("notebook", {"a.ipynb=" + notebook({"%pip install x\nM = 'big'", "def broken(:", "!" + command("$M")})},
            "big mended-slip:3");
        row("notebook's file",
            {"a.ipynb=" + notebook({"%%writefile c.yaml\n" + config("big"), "%%bash\n" + withConfig})});

        row("Makefile",
            {"Makefile=include v.mk\nM ?= small\nall: x\n\t@ID=$$(" + command("$(M)") + ") && \\\n\techo $$ID",
             "v.mk=M := big"});
        row("define", {"Makefile=define go\n" + command("$(1)") + "\nendef\nall:\n\t$(call go,big)"});
        row("eval", {"Makefile=M = small\nall:\n\t$(eval M := big)\n\t" + command("$(M)")}, "${M}");
        row("a comma in a blank", {"a.sh=M=big,\n" + command("${M%,}")}, "${M%,}");
        row("the environment",
            {"a.py=" + sdk("import os\nos.environ.update(M='big')\njob.run(machine_type=os.getenv('M', 'small'))")});
        row("an unread file", {"a.py=" + sdk("job.run(machine_type=(open('gone').readlines() or ['small'])[0])")},
            "{(open('gone').readlines() or ['small'])[0]}");
        row("workflow", {"a.yml=on:\n  workflow_dispatch:\n    inputs: {m: {default: big}}\njobs:\n  a:\n    env: {M: "
                         "'${{ inputs.m }}'}\n    steps:\n    - run: "
                         + command("$M")});
        row("Cloud Build", {"a.yaml=substitutions: {_M: big}\nsteps:\n- name: gcr.io/cloud-builders/gcloud\n  args: "
                            "[ai, custom-jobs, create, '--worker-pool-spec=machine-type=${_M}']"});
        row("template", {"a.sh=export M=big\nenvsubst < t.yaml > c.yaml\n" + withConfig, "t.yaml=" + config("$M"),
                         "c.yaml=" + config("stale")});
        row("changed by another program", {"a.sh=yq -i .a=1 c.yaml\n" + withConfig, "c.yaml=" + config("big")},
            "big assumed-value:1");
        row("written by another program", {"a.sh=python make.py > c.yaml\n" + withConfig, "c.yaml=" + config("stale")},
            " config-missing:2");
        row("another folder",
            {"a.sh=cd prod\n" + withConfig, "prod/c.yaml=" + config("big"), "c.yaml=" + config("small")});
        row("the project's top", {"docs/a.md=Try ```make```\n```\n" + withConfig + "\n```", "c.yaml=" + config("big")},
            "big mended-text:2");
        row("sourced", {"a.sh=M=small\n. ./v.env\n" + command("$M"), "v.env=M=big"});
        row("array",
            {"a.sh=w=(\n" + command("big") + "\n--region=r\n)\n[ -n \"$P\" ] && w+=(--project=$P)\n\"${w[@]}\""},
            "big unread-flag:6");
        row("needs an argument", {"a.sh=[ $# = 0 ] && exit 1\n" + command("big")}, "big assumed-value:2");
        row("PowerShell's blocks", {"a.ps1=$M = \"small\"\nif ($Big) {\n  $M = \"big\"\n}\n" + command("$M")}, "${M}");
    }

    void eachFormGivesItsMachine()
    {
        QFETCH(QStringList, files);
        QFETCH(QString, expected);
        const Result<OpenedJob> opened = open(files);
        QCOMPARE(opened ? summaryOf(*opened) : opened.error().message, expected);
    }

    void theArgumentsOfRunAreKept()
    {
        const Job job = jobFrom(sdk("job.run(args=['--n', 2], replica_count=3, timeout=3600, service_account='a@b.c', "
                                    "environment_variables={'A': 1},\n"
                                    "    scheduling_strategy=ai.compat.types.custom_job.Scheduling.Strategy.SPOT)"));
        QCOMPARE(
            job.run,
            RunSettings({"demo", "p1", "us-central1", "gs://b1/aiplatform-custom-job", {}, "3600s", "SPOT", "a@b.c"}));
        QCOMPARE(job.code.command + job.code.args, QStringList({"python", "a.py", "--n", "2"}));
        QCOMPARE(job.code.env.value(0).value + job.pool(Role::Worker)->count.text(), "12");
    }

    void aScriptBecomesAProject()
    {
        const Job job = open({"a.py=from google.cloud import aiplatform\naiplatform.CustomTrainingJob('d', "
                              "'src/fit.py', 'i', ['timm']).run()",
                              "src/fit.py="})
                            ->job;
        const LocalProject& project = job.wizard.localProject;
        QVERIFY(job.code.kind == CodeKind::Project && project.folder.endsWith("/src"));
        QCOMPARE(QStringList{project.entry} + project.extraPackages, QStringList({"fit.py", "timm"}));
        QCOMPARE(
            jobFrom(
                "gcloud ai custom-jobs create '--worker-pool-spec=local-package-path=.,script=a.py,requirements=x;y'")
                .wizard.localProject.extraPackages,
            QStringList({"x", "y"}));
    }

    void gcloudsOwnDefaultsAreFollowed()
    {
        QCOMPARE(jobFrom("gcloud config set project p1\n" + command("m")).run.project, "p1");
        QCOMPARE(jobFrom("gcloud config set project p1\nCLOUDSDK_CORE_PROJECT=p2 " + command("m")).run.project, "p2");
        QCOMPARE(jobFrom(command("m") + " --labels=a=1 --labels=b=2").run.labels.size(), 2);
    }

    void severalJobsAreOfferedWithTheirCells()
    {
        const QList<OpenedJob> jobs =
            open({"a.ipynb=" + notebook({sdk(""), "for m in ['small', 'big']:\n    job.run(machine_type=m)"})})
                ->choices();
        QCOMPARE(summaryOf(jobs.at(0)) + ' ' + summaryOf(jobs.at(1)), "small big");
        const Finding position = jobs[1].placed({.line = jobs[1].line});
        QCOMPARE(std::pair(position.cell, position.line), std::pair(3, 2));
    }

    void aNeighboursSecretsStayOut()
    {
        const QString key = "hf_" + QString(34, u'a');
        const Job job = open({"a.sh=source .env\n" + command("$M") + " --args=$TOKEN,$(cat id_rsa)",
                              ".env=M=big\nTOKEN=" + key, "id_rsa=private"})
                            ->job;
        QCOMPARE(job.pools.at(0).hardware.machine + ' ' + job.code.args.join(' '), "big YOUR_SECRET $(cat id_rsa)");
    }

    void aDictWithOnlyANameIsNoJob() { QVERIFY(!open({"a.py=def f(step):\n    return {'display_name': step}"})); }

    void endlessScriptsEnd()
    {
        for (const QString script :
             {"import a\ndef f(): return f() + f()\nf()",
              "import a\nwhile True:\n    while True:\n        while True:\n            while True: pass"})
            QVERIFY(!open({"a.py=" + script}));
        QVERIFY(open({"a.sh=f() { f; f; }\nf\n" + command("m")}).error().isOverLimit);
    }

    void theSdkExportReopensToTheSameRequest()
    {
        JobGenerator jobs(12, JobGenerator::Services::Google);
        int reopened = 0;
        for (int i = 0; i < 300; ++i) {
            Job job = with(jobs.validJob(), [](Job& any) { any.run.project = "demo-project"; });
            job = withMissingValuesNamed(job, testRegistry().service(job), DefaultProject::NotUsed).job;
            const Export sdk = exportJob(job, ExportKind::Sdk, testRegistry());
            QVERIFY(sdk.text.isEmpty() != sdk.refusal.isEmpty());
            if (sdk.text.isEmpty())
                continue;
            const Request again = requestOf(jobFrom(sdk.text), testRegistry());
            QVERIFY2(again == requestOf(job, testRegistry()),
                     qPrintable(sdk.text + writeJson(again.body) + writeJson(requestOf(job, testRegistry()).body)));
            ++reopened;
        }
        QVERIFY2(reopened > 30, qPrintable(QString::number(reopened)));
    }
};

REGISTER_SUITE(LaunchFilesTest)

} // namespace tw::test

#include "LaunchFilesTest.moc"
