#include "models/job/Field.h"

#include "models/export/ShareBundle.h"
#include "models/store/JobFile.h"
#include "tests/support/Jobs.h"
#include "tests/support/Process.h"
#include "tests/support/Suite.h"

#include <QRegularExpression>

namespace tw::test {

class FieldTest : public QObject {
    Q_OBJECT

private slots:
    void everyFieldHasOneRow()
    {
        const QString names =
            fileText(SOURCE_DIR "/models/job/Job.h").section("enum class FieldId {", 1).section("};", 0, 0);
        QCOMPARE(fieldTable().size(), names.count(','));
        for (qsizetype i = 0; i < fieldTable().size(); ++i)
            QCOMPARE(positionOf(fieldTable()[i].id), i);
    }

    void theJobFileHoldsEachTextWhereTheTableSays()
    {
        int checked = 0;
        for (const FieldInfo& info : fieldTable()) {
            Job job = with(vertexJob(), [](Job& tuned) { tuned.tuning = Tuning(); });
            const bool isInPool = info.group == FieldGroup::Hardware || info.id == FieldId::PoolExtra;
            const Field field = Field::within(info.id, info.group == FieldGroup::Extras ? "a.b" : "",
                                              isInPool ? std::optional(Role::Master) : std::nullopt);
            setText(job, field, "marker");
            if (textOf(job, field).isEmpty())
                continue;
            QCOMPARE(treeFrom(writeJobFile(job)).at(jobFilePathOf(job, field)).text(), "marker");
            ++checked;
        }
        QVERIFY(checked > 30);
    }

    void aPlainSettingReachesEachRequestThatHasItAndComesBack()
    {
        for (Job job : {vertexJob(), aiPlatformJob()}) {
            const Service& service = testRegistry().service(job);
            for (const FieldId id : plainSettings()) {
                if (!service.capabilities().has(id))
                    continue;
                setText(job, id, "marker");
                QCOMPARE(requestOf(job, testRegistry()).body.at(service.pathOf(job, id)).text(), "marker");
                QCOMPARE(textOf(jobFrom(exported(job, ExportKind::Json)), id), "marker");
            }
        }
    }

    void aKeyMayHoldAnyCharacter_data()
    {
        QTest::addColumn<QString>("spec");
        for (const char* spec : {"my.note: %1", "'a[0]': %1", "x.y: {z.w: [[%1]]}", "'': %1", "scheduling: {a.b: %1}"})
            QTest::newRow(spec) << QString(spec);
    }

    void aKeyMayHoldAnyCharacter()
    {
        QFETCH(QString, spec);
        const QString token = "hf_" + QString(34, 'a');
        const Job job = vertexJob({}, spec.arg(token));
        QVERIFY(findingOf(job, "secret"));
        VERIFY_LACKS(writeJobFile(withoutPrivateParts(job, false)), token);
        Job fixed = job;
        findingOf(job, "unknown-key")->proposals.last().edit(fixed);
        QCOMPARE(fixed, vertexJob());
    }

    void pathsReachIntoLists()
    {
        Tree tree = treeFrom("a: [{b: 1}, {c: 2}, 3]");
        tree.put("a[1].d", "4");
        tree.put("a[7].d", "5");
        tree.remove("a[2]");
        QVERIFY(tree == treeFrom("a: [{b: 1}, {c: 2, d: '4'}]"));
    }
};

REGISTER_SUITE(FieldTest)

} // namespace tw::test

#include "FieldTest.moc"
