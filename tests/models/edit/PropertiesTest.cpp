#include "models/edit/Choices.h"
#include "models/edit/Edits.h"
#include "models/edit/Fixes.h"
#include "models/formats/Json.h"
#include "models/services/migration/Move.h"
#include "tests/support/JobGenerator.h"
#include "tests/support/Jobs.h"
#include "tests/support/Suite.h"

namespace tw::test {

class PropertiesTest : public QObject {
    Q_OBJECT

    static QByteArray shown(const Job& job, const QString& what = {})
    {
        return (what + '\n' + exported(job, ExportKind::JobFile)).toUtf8();
    }

    /// The errors' rules and places, without list positions, which a removal shifts.
    static QStringList errorsOf(const Job& job)
    {
        QStringList errors;
        for (const Finding& finding : testRegistry().check(job)) {
            if (finding.severity == Severity::Error)
                errors.append(QString("%1 %2 %3")
                                  .arg(finding.rule, finding.field.label(),
                                       QString::number(int(finding.field.role.value_or(Role(-1))))));
        }
        return errors;
    }

private slots:
    void theJobFileReopensToAnEqualJob()
    {
        JobGenerator generator(1);
        for (int i = 0; i < 500; ++i) {
            const Job job = generator.anyJob();
            QVERIFY2(jobFrom(exported(job, ExportKind::JobFile)) == job, shown(job));
        }
    }

    void jsonAndYamlReopenToTheSameRequest()
    {
        JobGenerator generator(2);
        for (int i = 0; i < 500; ++i) {
            const Job job = generator.anyJob();
            const Service& service = testRegistry().service(job);
            const Request request = requestOf(job, testRegistry());
            COMPARE_TEXT(exported(jobFrom(exported(job, ExportKind::Json)), ExportKind::Json), writeJson(request.body));
            const Request reopened = requestOf(jobFrom(exported(job, ExportKind::Yaml)), testRegistry());
            COMPARE_TEXT(writeJson(service.configFile(reopened, {}).content),
                         writeJson(service.configFile(request, {}).content));
        }
    }

    void eachFixClearsItsFindingAndAddsNoError()
    {
        JobGenerator generator(3);
        int tried = 0;
        for (int i = 0; i < 400; ++i) {
            const Job job = generator.anyJob();
            const QList<Finding> before = testRegistry().check(job);
            for (const Finding& finding : before) {
                const auto isIt = [&finding](const Finding& other) {
                    return other.rule == finding.rule && other.field.role == finding.field.role
                           && other.field.id == finding.field.id;
                };
                for (const Fix& fix : workingFixes(job, finding, testRegistry())) {
                    const Job fixed = fix.appliedTo(job);
                    const QList<Finding> after = testRegistry().check(fixed);
                    QVERIFY2(std::count_if(after.begin(), after.end(), isIt)
                                 < std::count_if(before.begin(), before.end(), isIt),
                             shown(job, fix.title));
                    QStringList added = errorsOf(fixed);
                    for (const QString& error : errorsOf(job))
                        added.removeOne(error);
                    QVERIFY2(added.isEmpty(), shown(job, fix.title + ": " + added.join(", ")));
                    ++tried;
                }
            }
        }
        QVERIFY(tried > 1000);
    }

    void fixesAloneLeadOutOfEveryError()
    {
        JobGenerator generator(4);
        for (int i = 0; i < 600; ++i) {
            Job job = generator.anyJob();
            for (int round = 0; !errorsOf(job).isEmpty(); ++round) {
                QList<Fix> fixes;
                for (const Finding& finding : testRegistry().check(job)) {
                    if (fixes.isEmpty() && finding.severity == Severity::Error)
                        fixes = workingFixes(job, finding, testRegistry());
                }
                QVERIFY2(!fixes.isEmpty() && round < 30, shown(job, errorsOf(job).join(", ")));
                job = fixes.first().appliedTo(job);
            }
        }
    }

    void whatThePickerCallsFittingHasNoError()
    {
        JobGenerator generator(5);
        int fitting = 0;
        for (int i = 0; i < 80; ++i) {
            Job job = generator.validJob();
            customize(job, testRegistry());
            const Catalog& catalog = testRegistry().service(job).catalog();
            const Role role = generator.anyRole(job);
            for (const MachineChoice& choice : machineChoices(job, role, testRegistry())) {
                if (!choice.incompatibility.isEmpty())
                    continue;
                const Job chosen = testRegistry().edited(
                    job, [&](Job& edited) { chooseMachine(edited, role, choice.machine->id, catalog); });
                QVERIFY2(errorsOf(chosen).isEmpty(), shown(chosen, errorsOf(chosen).join(", ")));
                ++fitting;
            }
        }
        QVERIFY(fitting > 1000);
    }

    void changingServiceAndBackRestoresTheJob()
    {
        JobGenerator generator(6);
        for (int i = 0; i < 400; ++i) {
            const Job job = generator.anyJob();
            const Service& home = testRegistry().service(job);
            const Service& other = &home == &vertexService() ? aiPlatformService() : vertexService();
            Job back = moveJob(moveJob(job, home, other).job, other, home).job;
            back.wizard.parkedServices = job.wizard.parkedServices;
            back.wizard.frameworkVersions = job.wizard.frameworkVersions;
            COMPARE_TEXT(exported(back, ExportKind::JobFile), exported(job, ExportKind::JobFile));
        }
    }
};

REGISTER_SUITE(PropertiesTest)

} // namespace tw::test

#include "PropertiesTest.moc"
