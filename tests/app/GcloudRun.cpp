#include "tests/app/GcloudRun.h"

#include "models/formats/Json.h"
#include "tests/app/ExportCases.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QStandardPaths>

namespace tw::test {

void GcloudSuite::initTestCase()
{
    if (!QStandardPaths::findExecutable("gcloud").isEmpty())
        return;
    markSuiteSkipped();
    QSKIP("gcloud is not on PATH");
}

Finished GcloudSuite::runScript(const QString& shell, const QString& script, const QString& folder)
{
    cloud.training.jobs.clear();
    cloud.training.knowsEveryField = QByteArray(QTest::currentDataTag()).contains("next year");
    const QTemporaryDir scripts;
    const QTemporaryDir empty;
    Finished result = run({shell,
                           {writeFile(scripts.filePath("script"), script)},
                           folder.isEmpty() ? empty.path() : folder,
                           {},
                           cloud.confinedEnvironment()});
    if (!QDir(empty.path()).isEmpty())
        result = {.errors = "The script left files behind."};
    return result;
}

QString GcloudSuite::differenceFrom(const Job& job) const
{
    if (cloud.training.jobs.size() != 1)
        return QString("%1 jobs were created").arg(cloud.training.jobs.size());
    const Request request = requestOf(job, testRegistry());
    const QString location = request.kind == "jobs" ? QString() : "/locations/" + request.region;
    if (cloud.training.jobs.first().path != "/v1/projects/" + request.project + location + '/' + request.kind)
        return "sent to " + cloud.training.jobs.first().path;
    const QString json = exported(job, ExportKind::Json);
    return comparable(cloud.training.jobs.first().body) == comparable(readJson(json)->tree)
               ? QString()
               : "sent\n" + writeJson(cloud.training.jobs.first().body) + "expected\n" + json;
}

} // namespace tw::test
