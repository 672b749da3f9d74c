#include "tests/support/JobGenerator.h"

#include "models/edit/Edits.h"
#include "models/job/Names.h"
#include "models/planning/Software.h"
#include "models/services/migration/Move.h"
#include "tests/support/Jobs.h"

#include <QDateTime>
#include <QTime>

namespace tw::test {

QStringList awkwardTexts()
{
    return {"two words",
            " padded ",
            "it's",
            "say \"hi\"",
            "a,b",
            "^a^b",
            "a|b,c",
            "$(touch pwned)",
            "`touch pwned`",
            "$HOME",
            "!!",
            "*",
            "~",
            "=ls",
            "line\nbreak",
            "carriage\rreturn",
            "tab\there",
            "back\\slash",
            "ends with \\",
            "naïve 日本語 😀",
            QString(u'a') + QChar(0x2028) + u'b',
            QString(u'a') + QChar(0x85) + u'b',
            QString(QChar(0xA0)),
            QString(QChar(0xFEFF)) + u'x',
            QString(QChar(0x1B)) + "[31m",
            "yes",
            "n",
            "null",
            "2.10",
            "1e-4",
            "010",
            "12:30",
            "2024-01-01",
            "0x1F",
            "- item",
            "key: value",
            "# not a comment",
            "{braces}",
            "[list]",
            "&anchor",
            "<<",
            "%1 %2",
            "CONFIG",
            "\nCONFIG\n",
            "<b>bold</b>"};
}

JobGenerator::JobGenerator(quint32 seed, Services services) : m_random(seed), m_services(testRegistry().services())
{
    if (services == Services::Google)
        m_services = {&vertexService(), &aiPlatformService()};
}

void JobGenerator::editTuning(Job& job)
{
    const QString vertex = "studySpec: {metrics: [{metricId: loss, goal: MINIMIZE}], parameters: [{parameterId: lr, "
                           "doubleValueSpec: {minValue: 0.001, maxValue: 1}}, {parameterId: size, "
                           "categoricalValueSpec: {values: ['16', big]}}]}";
    const QString legacy = "{goal: MINIMIZE, hyperparameterMetricTag: loss, params: [{parameterName: lr, type: DOUBLE, "
                           "minValue: 0.001, maxValue: 1}]}";
    if (job.service == "tione" || m_random.bounded(3) > 0)
        return;
    job.tuning = {Count::fromText(pick<QString>({"4", "4", "20", "0"})), pick<qint64>({1, 2, 5}),
                  treeFrom(job.service == "vertex" ? vertex : legacy)};
}

Role JobGenerator::anyRole(const Job& job)
{
    return job.pools.isEmpty() ? Role::Master : pick(job.pools).role;
}

void JobGenerator::editWorkload(Job& job)
{
    const Service& service = testRegistry().service(job);
    switch (m_random.bounded(3)) {
    case 0:
        job = testRegistry().moved(job, *pick(m_services)).job;
        break;
    case 1:
        chooseFramework(job, pick(allFrameworks()), service);
        break;
    default:
        chooseTier(job, pick(service.catalog().tiers.ids() + QStringList{customTier}), testRegistry());
    }
}

void JobGenerator::editCluster(Job& job)
{
    const Service& service = testRegistry().service(job);
    const Catalog& catalog = service.catalog();
    expandTier(job, catalog, service.capabilities());
    const Role role = anyRole(job);
    switch (m_random.bounded(8)) {
    case 0:
        enableRole(job, pick(service.capabilities().roles.mid(1)), m_random.bounded(4) > 0, service);
        break;
    case 1:
    case 2:
        chooseMachine(job, role, pick(catalog.machines.ids()), catalog);
        break;
    case 3:
    case 4:
        chooseAccelerator(job, role, pick(catalog.accelerators.ids() + QStringList{QString()}), catalog);
        break;
    case 5:
        setHardwareText(job, {FieldId::AcceleratorCount, role}, pick<QString>({"1", "2", "3", "4", "8", "32", "four"}));
        break;
    case 6:
        if (role != Role::Master)
            setText(job, {FieldId::Count, role}, pick<QString>({"1", "2", "9", "999", "-1", "$N"}));
        break;
    default:
        if (!service.capabilities().has(FieldId::DiskSize))
            break;
        setHardwareText(job, {FieldId::DiskSize, role}, pick<QString>({"", "10", "200", "99999"}));
        setHardwareText(job, {FieldId::DiskType, role}, pick(catalog.disks.ids() + QStringList{"", "pd-balanced"}));
    }
}

void JobGenerator::editCode(Job& job)
{
    const Service& service = testRegistry().service(job);
    const Catalog& catalog = service.catalog();
    if (!service.capabilities().has(FieldId::Args)) {
        job.code.extras.put("WorkerStartCmd", "bash run.sh " + pick(awkwardTexts()));
        job.code.env.append({pick<QString>({"RATE", "not a name"}), pick(awkwardTexts())});
        job.extras.put("ResourceGroupId", "rsg-demo");
        return;
    }
    switch (m_random.bounded(5)) {
    case 0:
        setCodeKind(job, CodeKind::Container, catalog, service.capabilities());
        job.code.image = "gcr.io/demo-project/trainer:v1";
        job.code.command = pick<QStringList>({{}, {"python", "train.py"}, {"bash", "-c", pick(awkwardTexts())}});
        break;
    case 1:
        setCodeKind(job, CodeKind::Python, catalog, service.capabilities());
        job.code.module = pick<QString>({"trainer.task", "trainer/task.py"});
        job.code.packages = {"gs://demo-bucket/trainer.tar.gz"};
        if (service.capabilities().runtimeVersions) {
            job.code.runtimeVersion = pick(catalog.runtimes.ids());
            job.code.pythonVersion = pick<QString>({"3.7", "3.7", "3.5", "2.7"});
        } else {
            job.code.image = pick(catalog.images.ids());
        }
        break;
    case 2:
        job.wizard.launcher = !job.wizard.launcher;
        break;
    case 3:
        if (service.capabilities().environment)
            job.code.env.append({pick<QString>({"RATE", "MODE", "not a name", "TF_CONFIG"}), pick(awkwardTexts())});
        break;
    default:
        job.code.args << pick(awkwardTexts()) << pick(awkwardTexts());
    }
}

void JobGenerator::editSettings(Job& job)
{
    const Service& service = testRegistry().service(job);
    switch (m_random.bounded(service.capabilities().has(FieldId::Network) ? 6 : 4)) {
    case 0:
        job.run.name = pick(awkwardTexts());
        break;
    case 1:
        job.run.region = pick(service.catalog().regions.ids() + QStringList{"us-central1-a", "mars"});
        break;
    case 2:
        job.run.labels.append(
            {pick<QString>({"team", "été", "Bad Key", "yes"}), pick<QString>({"", "vision", "010", "Not OK"})});
        break;
    case 3:
        if (!service.capabilities().capacities.isEmpty())
            job.run.capacity = pick(service.capabilities().capacities).value;
        break;
    case 4:
        job.run.timeLimit = pick<QString>({"", "3600s", "900000s", "2h"});
        job.run.outputFolder = pick<QString>({"gs://demo-bucket/out", "demo-bucket/out"});
        break;
    default:
        job.run.network = pick<QString>({"projects/123/global/networks/main", "main"});
        job.extras.put("nextYear.setting", pick<Tree>({Tree::string(pick(awkwardTexts())), Tree::number(7),
                                                       Tree::boolean(false), treeFrom("[1e-4, {a: b}]")}));
    }
}

Job JobGenerator::anyJob()
{
    Job job = newJob(testRegistry(), QDateTime(QDate(2026, 12, 1), QTime(9, 0)));
    job = testRegistry().moved(job, *pick(m_services)).job;
    const QList edits{&JobGenerator::editWorkload, &JobGenerator::editCluster,  &JobGenerator::editCluster,
                      &JobGenerator::editCode,     &JobGenerator::editSettings, &JobGenerator::editTuning};
    for (int steps = 1 + m_random.bounded(14); steps > 0; --steps)
        job = testRegistry().edited(job, [&](Job& edited) { (this->*pick(edits))(edited); });
    return job;
}

Job JobGenerator::validJob()
{
    Job job = anyJob();
    while (!rulesAt(job, Severity::Error).isEmpty())
        job = anyJob();
    return job;
}

} // namespace tw::test
