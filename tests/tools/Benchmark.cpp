#include "models/base/Translations.h"
#include "models/catalog/LanguageModels.h"
#include "models/code/Packing.h"
#include "models/edit/Edits.h"
#include "models/edit/Sizing.h"
#include "tests/support/Jobs.h"
#include "tests/support/Process.h"
#include "tests/support/Projects.h"
#include "tests/support/Serving.h"
#include "tests/tools/Measuring.h"
#include "ui/dialogs/Prompts.h"
#include "ui/widgets/LineChart.h"
#include "ui/window/MainWindow.h"

#include <QApplication>
#include <QCoreApplication>
#include <QDirIterator>
#include <QElapsedTimer>
#include <QProcess>
#include <QRandomGenerator>
#include <QSettings>
#include <QTest>

#include <cmath>
#include <cstdio>
#include <thread>

namespace tw::test {
namespace {

constexpr double frameMs = 1000.0 / 60;

QString programBeside(const QString& name)
{
    return QCoreApplication::applicationDirPath() + '/' + name;
}

/// Milliseconds to the first frame, and resident MB a second later.
std::pair<double, double> launch(const QString& name, const QStringList& arguments)
{
    const QTemporaryDir home;
    QProcess program;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "CLOUDSDK_CONFIG"})
        environment.insert(folder, home.path());
    program.setProcessEnvironment(environment);
    const double start = millisecondsOf([&] {
        program.start(programBeside(name), arguments);
        program.waitForReadyRead();
    });
    program.waitForFinished();
    return {start, QString(program.readAll()).section("VmRSS:", 1).section("kB", 0, 0).toDouble() / 1024};
}

void measureStart(const QString& job)
{
    QList<double> starts;
    QList<double> emptyStarts;
    QList<double> memories;
    QList<double> emptyMemories;
    for (int i = 0; i < 31; ++i) {
        const auto [emptyStart, emptyMemory] = launch("first-frame-empty", {});
        emptyStarts.append(emptyStart);
        emptyMemories.append(emptyMemory);
        starts.append(launch("first-frame", {}).first);
        memories.append(launch("first-frame", {job}).second);
    }
    report("start to first frame", quantile(starts, 0.5), quantile(emptyStarts, 0.5), 2.5);
    report("memory with a job open", quantile(memories, 0.5), quantile(emptyMemories, 0.5), 2.5, "MB");
}

void measureEdits(const QString& what, const Job& job, int framesAllowed)
{
    const QTemporaryDir folder;
    Prompts prompts;
    QSettings settings(folder.filePath("settings.ini"), QSettings::IniFormat);
    settings.setValue("showsExport", true);
    MainWindow window(testRegistry(), prompts, settings, {});
    window.showStep(Step::Code);
    window.document().replace(job);
    window.show();
    if (!QTest::qWaitForWindowExposed(&window))
        qFatal("There is no display");
    QList<double> times;
    // Half change the cluster, its cost and its findings; half are typing in a name.
    for (const Field& field : {Field(FieldId::DiskSize, Role::Master), Field(FieldId::Name)}) {
        emit window.document().fieldRequested(field);
        QTest::qWait(200);
        for (int i = 0; i < 250; ++i) {
            times.append(millisecondsOf([&] {
                window.document().edit(
                    "", [&](Job& edited) { setText(edited, field, QString::number(i % 25 == 0 ? 50 : 100 + i)); },
                    "typing");
                QCoreApplication::processEvents();
                QCoreApplication::sendPostedEvents();
            }));
            QTest::qWait(2);
        }
    }
    report(what + ", median", quantile(times, 0.5), frameMs, framesAllowed);
    report(what + ", 99th percentile", quantile(times, 0.99), frameMs, framesAllowed);
}

void measureCheck(const QString& config)
{
    FakeCloud cloud;
    const auto timeOf = [&](int times, const QString& program, const QStringList& arguments) {
        return quantile(repeated(times,
                                 [&] {
                                     if (run({program, arguments, {}, {}, cloud.confinedEnvironment()}).status != 0)
                                         qFatal("%s failed", qPrintable(program));
                                 }),
                        0.5);
    };
    report("`check`, against gcloud", timeOf(51, CLI_PATH, {"check", config}),
           timeOf(7, "gcloud",
                  {"ai", "custom-jobs", "create", "--project=p", "--region=us-central1", "--display-name=j",
                   "--config=" + config}),
           1.0 / 30);
    QStringList files;
    for (int i = 0; i < 1000; ++i)
        files.append(writeFile(cloud.home() + QString("/%1.yaml").arg(i),
                               fileText(config).replace("3600s", QString("%1s").arg(3600 + i))));
    report("`check` on 1,000 files, against 100", timeOf(5, CLI_PATH, QStringList{"check"} + files),
           timeOf(5, CLI_PATH, QStringList{"check"} + files.first(100)), 12);
}

void measureRanking()
{
    const Job job = newJob(testRegistry(), QDateTime::currentDateTime());
    double slowest = 0;
    for (const ModelShape& model : knownModels()) {
        for (const Method method : {Method::Full, Method::Lora, Method::Qlora})
            slowest = std::max(slowest, quantile(repeated(5,
                                                          [&] {
                                                              sizingOptions(job, {model, method}, testRegistry());
                                                          }),
                                                 0.5));
    }
    report("ranking every cluster, slowest model", slowest, frameMs, 1);
}

void measureOpening()
{
    const QString base = "workerPoolSpecs:\n  containerSpec:\n    args:\n";
    const auto timeFor = [&](int arguments) {
        const QByteArray text = (base + QString("    - --option=value\n").repeated(arguments)).toUtf8();
        return quantile(repeated(3, [&] { testRegistry().check(openJob(text, testRegistry()).value().job); }), 0.5);
    };
    report("opening 190,000 values, against 1,900", timeFor(190'000), timeFor(1900), 120);

    const auto timeForScript = [](int lines) {
        const QByteArray text =
            ("args = []\n" + QString("args += ['--option=value']\n").repeated(lines)
             + "worker_pool_specs = [{'machine_spec': {}, 'container_spec': {'image_uri': 'i', 'args': args}}]\n")
                .toUtf8();
        return quantile(repeated(3, [&] { openJob(text, testRegistry()).value(); }), 0.5);
    };
    report("opening 30,000 lines of `+=`, against 3,000", timeForScript(30'000), timeForScript(3000), 12);
}

/// The job is saved beside the project.
QStringList commandFor(const QString& command, const Project& project)
{
    const QString file = writeFile(project.path("../job.yaml"), exported(vertexJob(), ExportKind::JobFile));
    return {command, file, "--code", project.path(), "--entry", "train.py"};
}

double millisecondsToRun(const Launch& launch, int status = 0)
{
    return millisecondsOf([&] {
        if (const Finished finished = run(launch); finished.status != status)
            qFatal("%s", qPrintable(finished.errors));
    });
}

double medianOfRuns(const Launch& launch, int status = 0)
{
    return quantile(repeated(7, [&] { millisecondsToRun(launch, status); }), 0.5);
}

/// They take turns, because a shared computer's speed drifts from one second to the next.
std::pair<double, double> mediansOfTurns(const Launch& ours, const Launch& baseline)
{
    QList<double> ourTimes;
    QList<double> baselineTimes;
    for (int i = 0; i < 15; ++i) {
        ourTimes.append(millisecondsToRun(ours));
        baselineTimes.append(millisecondsToRun(baseline));
    }
    return {quantile(ourTimes, 0.5), quantile(baselineTimes, 0.5)};
}

void measurePacking(int count)
{
    QStringList sources;
    for (QDirIterator files(SOURCE_DIR "/models", QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
        sources.append(fileText(files.next()));
    const Project project({"train.py=", ".gitignore=*.log\nbuild/\n__pycache__/\n"});
    for (int i = 0; i < count; ++i)
        writeFile(project.path(QString("part%1/file%2.py").arg(i / 50).arg(i)), sources[i % sources.size()]);
    const QString archive = project.path("../archive");
    const auto [packing, byTar] = mediansOfTurns({CLI_PATH, commandFor("pack", project) << "-o" << archive},
                                                 {"sh", {"-c", "tar -c . | gzip > \"$0\"", archive}, project.path()});
    report(QString("packing %1 files, against tar and gzip").arg(formatNumber(count)), packing, byTar, 1.5);
}

void measureLargeFile()
{
    const Project project({"train.py=", "weights.dat="});
    const auto peakMegabytes = [&project](qint64 bytes) {
        QFile::resize(project.path("weights.dat"), bytes);
        const QStringList pack = commandFor("pack", project) << "-o" << project.path("../archive");
        return run({"time", QStringList{"-f", "peak %M", CLI_PATH} + pack}).errors.section("peak ", -1).toDouble()
               / 1024;
    };
    report("memory to pack 1 GB, against 1 MB", peakMegabytes(1'000'000'000), peakMegabytes(1'000'000), 1.1, "MB");

    QFile::resize(project.path("weights.dat"), 5'000'000'000);
    QList<double> waits;
    for (int i = 0; i < 7; ++i) {
        Cancellation cancelled = false;
        std::thread packing([&] { packCode({project.path()}, cancelled); });
        QTest::qWait(500);
        waits.append(millisecondsOf([&] {
            cancelled = true;
            packing.join();
        }));
    }
    report("canceling inside a 5 GB file, slowest", quantile(waits, 1), 200, 1);
}

void measureTestRun()
{
    const Project project({"train.py=import missing_module"});
    const QString python = "/usr/bin/python3";
    const double alone = medianOfRuns({python, {"train.py"}, project.path()}, 1);
    const double tested = medianOfRuns({CLI_PATH, commandFor("rehearse", project) << "--yes"
                                                                                  << "--python" << python},
                                       1);
    report("what a test run adds to a fault at start", tested - alone, 2000, 1);
}

/// The script imports every one of the files, which are copies of the launcher's and the examples'.
void measureInspecting()
{
    QStringList sources;
    for (QDirIterator files(SOURCE_DIR "/resources", {"*.py"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();)
        sources.append(fileText(files.next()));
    const auto fill = [&sources](const Project& project, int count) {
        QString imports;
        for (int i = 0; i < count; ++i) {
            writeFile(project.path(QString("part%1/file%2.py").arg(i / 50).arg(i)), sources[i % sources.size()]);
            imports += QString("import part%1.file%2\n").arg(i / 50).arg(i);
        }
        project.write({"train.py=" + imports});
    };
    const Project small;
    const Project large;
    fill(small, 1'000);
    fill(large, 10'000);

    const auto [inspecting, compiling] = mediansOfTurns(
        {CLI_PATH, {"inspect", small.path()}}, {"/usr/bin/python3", {"-m", "compileall", "-q", "-f", small.path()}});
    report("`inspect` on 1,000 files, against compileall", inspecting, compiling, 1);
    report("`inspect` on 10,000 files, against 1,000", medianOfRuns({CLI_PATH, {"inspect", large.path()}}), inspecting,
           12);
}

void measureChart()
{
    LineChart::Line line{"loss", Qt::blue};
    for (int step = 1; step <= 1'000'000; ++step)
        line.points.append({double(step), 100 / std::sqrt(step) + QRandomGenerator::global()->generateDouble()});
    LineChart chart;
    chart.resize(760, 320);
    chart.show();
    if (!QTest::qWaitForWindowExposed(&chart))
        qFatal("There is no display");
    const auto draw = [&] {
        chart.setLines({line}, "step");
        chart.repaint();
    };
    report("drawing a curve of a million points", quantile(repeated(21, draw), 0.5), frameMs, 1);
}

void measureAll()
{
    const QTemporaryDir folder;
    const QString gpu = "machineSpec: {acceleratorType: NVIDIA_TESLA_T4, acceleratorCount: 1}";
    const QString config = writeFile(folder.filePath("config.yaml"), exported(vertexJob(gpu), ExportKind::Yaml));
    Job large = vertexPools({gpu, "replicaCount: 900, " + gpu, "replicaCount: 98", "replicaCount: 1"});
    for (int i = 0; i < 500; ++i)
        large.code.args.append(QString("--option%1=value").arg(i));
    std::printf("| What | Measured | Baseline | Ratio | Target | Met |\n|---|---|---|---|---|---|\n");
    const QString only = qEnvironmentVariable("BENCHMARK_ONLY");
    const std::pair<const char*, std::function<void()>> parts[]{
        {"start", [&] { measureStart(config); }},
        {"edit", [&] { measureEdits("an edit", vertexJob(gpu), 1); }},
        {"large", [&] { measureEdits("an edit with 1,000 machines and 500 arguments", large, 2); }},
        {"check", [&] { measureCheck(config); }},
        {"rank", measureRanking},
        {"open", measureOpening},
        {"pack",
         [] {
             measurePacking(1'000);
             measurePacking(10'000);
             measureLargeFile();
         }},
        {"upload", measureUploads},
        {"download", measureDownloads},
        {"chart", measureChart},
        {"test", measureTestRun},
        {"inspect", measureInspecting}};
    for (const auto& [name, measure] : parts) {
        if (only.isEmpty() || only.contains(name))
            measure();
    }
}

} // namespace

} // namespace tw::test

int main(int argc, char* argv[])
{
    const QApplication application(argc, argv);
    tw::setLanguage(QLocale(QLocale::English));
    tw::test::measureAll();
}
