#include "models/edit/Edits.h"
#include "tests/support/Jobs.h"
#include "tests/support/Process.h"
#include "tests/support/Projects.h"
#include "tests/support/Serving.h"
#include "tests/support/Suite.h"
#include "tests/ui/Driver.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QTreeWidget>

namespace tw::test {

class AccountTest : public QObject {
    Q_OBJECT

    const QString m_t4 = "aiplatform.googleapis.com/custom_model_training_nvidia_t4_gpus";

    static Environment withProject(FakeCloud& cloud)
    {
        cloud.project.emplace();
        QProcessEnvironment variables = cloud.confinedEnvironment();
        variables.insert("CLOUDSDK_CORE_PROJECT", "demo-project");
        return {variables, cloud.home() + "/data", quickRetries};
    }

    static bool hasPassed(const Driver& ui, SetupStep::Id id)
    {
        const QString name = QString("setup%1").arg(int(id));
        return ui.shows(name) && ui.find(name)->property("passed").toBool();
    }

    static QTreeWidget* listIn(const Driver& ui) { return qobject_cast<QTreeWidget*>(ui.find("resources")); }

    static qsizetype changesAt(const FakeCloud& cloud)
    {
        return std::count_if(cloud.calls.begin(), cloud.calls.end(), [](const Call& call) {
            return call.method != "GET" && !call.path().endsWith("Permissions");
        });
    }

private slots:
    void theChecklistLeadsFromNothingToABucket()
    {
        SKIP_ON_WINDOWS("Its gcloud is a shell script.");
        FakeCloud cloud;
        cloud.project = FakeProject{.hasBilling = false, .hasApi = false, .buckets = {}};
        const QString script =
            "#!/bin/sh\nif [ \"$1 $2\" = 'auth login' ]; then printf '[core]\\naccount = someone@example.com' > "
            "\"$CLOUDSDK_CONFIG/configurations/config_default\"\n"
            "else echo abc; fi";
        QFile::setPermissions(writeFile(cloud.home() + "/bin/gcloud", script), QFile::ReadOwner | QFile::ExeOwner);
        writeFile(cloud.home() + "/gcloud/configurations/config_default", {});
        QProcessEnvironment variables = cloud.confinedEnvironment();
        variables.remove("CLOUDSDK_AUTH_ACCESS_TOKEN");
        variables.insert("PATH", cloud.home() + "/bin");
        Driver ui({variables, {}, quickRetries});

        ui.click("accountChip");
        QTRY_VERIFY(hasPassed(ui, SetupStep::Id::Program));
        QVERIFY(cloud.calls.isEmpty());
        ui.click("logIn");
        QTRY_VERIFY(hasPassed(ui, SetupStep::Id::SignIn));
        ui.click("pickProject");
        QTRY_COMPARE(listIn(ui)->topLevelItemCount(), 1);
        QTest::keyClick(ui.find("search"), Qt::Key_Down);
        ui.click("choose");
        QTRY_VERIFY(hasPassed(ui, SetupStep::Id::Project));
        QCOMPARE(ui.textIn("accountChip"), "someone@example.com · demo-project");

        QVERIFY(!hasPassed(ui, SetupStep::Id::Billing));
        cloud.project->hasBilling = true;
        QTRY_VERIFY(hasPassed(ui, SetupStep::Id::Billing));

        ui.click("enableApi");
        QCOMPARE(changesAt(cloud), 0);
        ui.prompts.agrees = true;
        ui.click("enableApi");
        QTRY_VERIFY(hasPassed(ui, SetupStep::Id::Api));

        ui.click("AccountDialog/createBucket");
        ui.click("create");
        QTRY_VERIFY(hasPassed(ui, SetupStep::Id::Bucket));
        QCOMPARE(ui.job().run.outputFolder, "gs://demo-project-us-central1/" + ui.job().run.name);
        QCOMPARE(changesAt(cloud), 2);
        const auto creation = std::find_if(cloud.calls.cbegin(), cloud.calls.cend(), [](const Call& call) {
            return call.method == "POST" && call.path() == "/storage/v1/b";
        });
        QVERIFY(treeFrom(creation->body)
                == treeFrom("{name: demo-project-us-central1, location: us-central1, iamConfiguration: "
                            "{publicAccessPrevention: enforced, uniformBucketLevelAccess: {enabled: true}}}"));
    }

    void withNoAccountSubmitOpensTheChecklist()
    {
        Driver ui;
        ui.window.document().replace(vertexJob());
        ui.goTo(Step::Review);
        QCOMPARE(ui.window.document().verdict().mark, Mark::Open);
        ui.click("next");
        QTRY_VERIFY(ui.shows("setup0/link"));
        QVERIFY(ui.shows("startDemo") && !ui.shows("SubmitDialog"));
    }

    void aPickerPagesSearchesAndCaches()
    {
        FakeCloud cloud;
        Driver ui(withProject(cloud));
        for (int i = 0; i < 120; ++i)
            cloud.project->projects.append(QString("team-%1").arg(i));
        ui.goTo(Step::Data);
        ui.click("projectBrowse");
        QTRY_COMPARE(listIn(ui)->topLevelItemCount(), 50);
        ui.click("more");
        QTRY_COMPARE(listIn(ui)->topLevelItemCount(), 100);
        ui.type("search", "team-119");
        QTRY_COMPARE(listIn(ui)->topLevelItemCount(), 1);
        QTest::keyClick(ui.find("search"), Qt::Key_Return);
        QCOMPARE(ui.job().run.project, "team-119");

        cloud.fault = [](const Call&) { return FakeServer::Fault{{FakeServer::hang}}; };
        ui.window.document().chooseCloudProject("demo-project");
        ui.click("projectBrowse");
        QCOMPARE(listIn(ui)->topLevelItemCount(), 50);
    }

    void aPickerThatMayNotListSaysSoAndTakesText()
    {
        FakeCloud cloud;
        Driver ui(withProject(cloud));
        cloud.fault = [](const Call&) { return FakeServer::Fault{googleError(403, "Denied.")}; };
        ui.goTo(Step::Data);
        ui.click("outputFolderBrowse");
        QTRY_COMPARE(ui.textIn("ResourcePicker/status"),
                     "You don’t have permission to list this project’s buckets. You can still type one above.");
        ui.type("search", "gs://theirs/runs");
        ui.click("choose");
        QCOMPARE(ui.job().run.outputFolder, "gs://theirs/runs");
    }

    void foldersImagesAndServiceAccountsArePicked()
    {
        FakeCloud cloud;
        cloud.storage.objects = {{"gs://demo-bucket/sets/", ""},
                                 {"gs://demo-bucket/sets/cats/a.jpg", "1"},
                                 {"gs://demo-bucket/sets/cats/b.jpg", "2"}};
        Driver ui(withProject(cloud));
        const auto takeOnlyRow = [&ui](const QString& label, const QString& button) {
            QTRY_VERIFY(listIn(ui)->topLevelItemCount() == 1 && listIn(ui)->topLevelItem(0)->text(0) == label);
            QTest::keyClick(ui.find("search"), Qt::Key_Down);
            ui.click(button);
        };
        ui.choose("codeKind", "container");
        ui.click("imageBrowse");
        takeOnlyRow("training", "open");
        takeOnlyRow("trainer:latest", "choose");
        QCOMPARE(ui.job().code.image, "us-docker.pkg.dev/demo-project/training/trainer:latest");

        ui.goTo(Step::Data);
        ui.click("addDataInBucket");
        takeOnlyRow("demo-bucket", "open");
        takeOnlyRow("sets", "open");
        takeOnlyRow("cats", "choose");
        QTRY_VERIFY(ui.shows("checkPictures"));
        ui.type("dataOption", "--images");
        QCOMPARE(requestOf(ui.job(), testRegistry()).body.at("jobSpec.workerPoolSpecs[0].containerSpec.args").strings(),
                 QStringList{"--images=/gcs/demo-bucket/sets/cats"});

        ui.window.document().requestField(FieldId::ServiceAccount);
        ui.click("serviceAccountBrowse");
        takeOnlyRow("trainer@demo-project.iam.gserviceaccount.com", "choose");
        QCOMPARE(ui.job().run.serviceAccount, "trainer@demo-project.iam.gserviceaccount.com");
    }

    void realQuotaPicksTheFirstTierAndNamesARegion()
    {
        FakeCloud cloud;
        const Environment environment = withProject(cloud);
        cloud.project->quota[m_t4] = {{"us-central1", 0}, {"europe-west4", 2}};
        cloud.project->quota[QString(m_t4).replace("t4", "l4")] = {{"us-central1", 1}};
        const Project project({"train.py=import torch\ntorch.zeros(1).cuda()"});
        Driver ui(environment);
        ui.window.open(project.path());
        QTRY_COMPARE(hardwareOf(ui.job(), Role::Master).accelerator, "NVIDIA_L4");

        ui.goTo(Step::Tier);
        VERIFY_CONTAINS(ui.textIn("tier_vertex_ONE_L4"), "Your quota: 1 L4");
        VERIFY_CONTAINS(ui.textIn("tier_vertex_ONE_T4"),
                        "You have no quota for T4 GPUs in us-central1. You have enough in europe-west4.");
        ui.click("tier_vertex_ONE_T4");
        ui.goTo(Step::Machines);
        QVERIFY(ui.shows("quota-project/findingLink"));
        ui.click("quota-project/fix0");
        QCOMPARE(ui.job().run.region, "europe-west4");
        QVERIFY(!ui.shows("quota-project"));
    }

    void aLateReplyForAnotherProjectIsDropped()
    {
        FakeCloud cloud;
        const Environment environment = withProject(cloud);
        cloud.project->quota[m_t4] = {{"us-central1", 1}};
        cloud.latency = std::chrono::milliseconds(300);
        Driver ui(environment);
        QTRY_VERIFY(std::any_of(cloud.calls.cbegin(), cloud.calls.cend(),
                                [](const Call& call) { return call.path().endsWith("quotaInfos"); }));
        ui.window.document().chooseCloudProject({});
        QTRY_VERIFY(!ui.window.document().accountState().setup().isEmpty());
        QVERIFY(ui.window.document().quota().limits.isEmpty());
        QVERIFY(ui.window.document().accountState().buckets().isEmpty());
    }

    void fromAFolderToASubmittedJobWithDataTakesSevenClicks()
    {
        FakeCloud cloud;
        const Project project({"train.py=import argparse\np = argparse.ArgumentParser()\np.add_argument('--data-dir', "
                               "required=True)\np.parse_args()"});
        const Project data({"a.csv=1", "more/b.csv=2"});
        Driver ui(withProject(cloud));
        ui.window.showHome();
        ui.prompts.path = project.path();
        ui.click("startFolder");
        QTRY_VERIFY(ui.shows("option:--data-dir"));
        ui.click("next");
        ui.prompts.path = data.path();
        ui.click("addDataFolder");
        QTRY_VERIFY(ui.shows("useBucket0"));
        ui.click("useBucket0");
        ui.goTo(Step::Review);
        QTRY_COMPARE(ui.textIn("pageTitle"), "Ready to submit");
        ui.click("next");
        QTRY_VERIFY(ui.find("send")->isEnabled());
        QCOMPARE(ui.textIn("submitVerdict"), "Ready to submit");
        ui.click("send");

        QTRY_VERIFY(ui.shows("jobDetails"));
        const QString argument =
            cloud.training.jobs.at(0).body.at("jobSpec.workerPoolSpecs[0].containerSpec.args[0]").text();
        QCOMPARE(cloud.storage.objects.value(QString(argument).replace("--data-dir=/gcs/", "gs://") + "/more/b.csv")
                     .trimmed(),
                 "2");
        ui.click("backToJob");
        QCOMPARE(ui.textIn("pageTitle"), "Submitted");
        ui.click("home");
        VERIFY_CONTAINS(ui.textIn("yourJobs"), "Waiting");
    }
};

REGISTER_SUITE(AccountTest)

} // namespace tw::test

#include "AccountTest.moc"
