#include "models/store/Draft.h"
#include "tests/support/Jobs.h"
#include "tests/support/Serving.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QProcess>

namespace tw::test {

class KilledWizardTest : public QObject {
    Q_OBJECT

private slots:
    void itsDraftIsFreeForTheNextWindow()
    {
        const FakeCloud cloud;
        const QString data = cloud.home() + (isWindows ? "/trainwright" : "/.local/share/trainwright");
        QVERIFY(Draft(data).save(vertexJob()));
        const QDir drafts(data + "/drafts");
        const QString path = drafts.entryInfoList({"*.yaml"}).at(0).filePath();
        const QDateTime written = QFileInfo(path).lastModified();

        QProcessEnvironment environment = cloud.confinedEnvironment();
        environment.insert("QT_QPA_PLATFORM", "offscreen");
        QProcess wizard;
        wizard.setProcessEnvironment(environment);
        wizard.start(WIZARD_PATH, {});
        // The window takes the draft over, and writes it again itself.
        QTRY_VERIFY_WITH_TIMEOUT(QFileInfo(path).lastModified() != written, 60'000);
        QVERIFY(!Draft(data).recover([](const Job&) { return true; }));

        wizard.kill();
        QVERIFY(wizard.waitForFinished());
        QCOMPARE(Draft(data).recover([](const Job&) { return true; }), vertexJob());
    }
};

REGISTER_SUITE(KilledWizardTest)

} // namespace tw::test

#include "KilledWizardTest.moc"
