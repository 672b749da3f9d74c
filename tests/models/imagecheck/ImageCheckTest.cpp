#include "models/imagecheck/ImageScan.h"
#include "tests/support/Process.h"
#include "tests/support/Suite.h"

#include <QFile>
#include <QTemporaryDir>

namespace tw::test {

class ImageCheckTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    QMap<QString, bool> m_loadsInPillow;

    ImageFault faultOf(const QString& name) const { return checkImageFile(m_folder.filePath(name)).fault; }

private slots:
    void initTestCase()
    {
        const Finished made = run({systemPython(), {SOURCE_DIR "/tests/data/damaged_images.py", m_folder.path()}});
        QVERIFY2(made.status == 0, qPrintable(made.errors));
        for (const QString& line : made.output.split('\n', Qt::SkipEmptyParts))
            m_loadsInPillow.insert(line.section(' ', 1).trimmed(), line.startsWith("loads"));
    }

    void itAgreesWithPillow()
    {
        QCOMPARE(m_loadsInPillow.size(), 134);
        QStringList differing;
        for (auto it = m_loadsInPillow.cbegin(); it != m_loadsInPillow.cend(); ++it) {
            const ImageFault fault = faultOf(it.key());
            if ((fault == ImageFault::None || fault == ImageFault::Misnamed) != it.value())
                differing.append(it.key() + ' ' + faultName(fault));
        }
        // Pillow skips these checks. libpng refuses both files.
        COMPARE_TEXT(differing.join(", "), "bad-checksum.png corrupt, no-end.png truncated");
    }

    void eachFaultIsNamed()
    {
        const std::pair<const char*, ImageFault> faults[]{{"rgb-whole.jpg", ImageFault::None},
                                                          {"empty.jpg", ImageFault::Empty},
                                                          {"thumbnail-cut-50.jpg", ImageFault::Truncated},
                                                          {"page.jpg", ImageFault::Corrupt},
                                                          {"really-png.jpg", ImageFault::Misnamed},
                                                          {"bomb.png", ImageFault::Oversized},
                                                          {"absent.png", ImageFault::NotChecked}};
        for (const auto& [name, fault] : faults)
            QCOMPARE(faultName(faultOf(name)), faultName(fault));
        QCOMPARE(checkImage("big.jpg", QByteArray(31'500'000, 'x')).fault, ImageFault::Oversized);
    }

    void aScanReportsEveryProblemOnce()
    {
        SKIP_ON_WINDOWS("Its file names have quotes.");
        const QTemporaryDir folder;
        for (int i = 0; i < 1500; ++i)
            writeFile(folder.filePath(QString("class %1/=\"%2\".JPG").arg(QString::number(i % 7), QString::number(i))),
                      {});
        writeFile(folder.filePath("labels.csv"), {});
        QFile::copy(m_folder.filePath("rgb-whole.jpg"), folder.filePath("fine.jpg"));

        const ImageScan progress = scanImages(*imagesInFolder(folder.path()), false);
        QCOMPARE(progress.checked, 1501);
        QCOMPARE(progress.faults.value(ImageFault::Empty), 1500);
        QCOMPARE(progress.firstProblems.size(), 1000);
        QVERIFY(progress.saveReport(folder.filePath("report.csv")));
        QStringList rows = fileText(folder.filePath("report.csv")).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(rows.removeDuplicates(), 0);
        QCOMPARE(rows.size(), 1501);
        QVERIFY(rows.contains(R"("./class 1/=""8"".JPG","empty","0 bytes")"));

        Cancellation cancelled = false;
        const ImageScan end =
            scanImages(*imagesInFolder(folder.path()), cancelled, [&cancelled](const ImageScan&) { cancelled = true; });
        QVERIFY(end.finished && end.cancelled && end.checked < 1501);
    }
};

REGISTER_SUITE(ImageCheckTest)

} // namespace tw::test

#include "ImageCheckTest.moc"
