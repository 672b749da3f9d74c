#include "models/code/Entries.h"

#include "models/base/Text.h"
#include "models/code/FileKinds.h"
#include "models/formats/TextFile.h"

#include <QRegularExpression>

namespace tw {
namespace {

constexpr qsizetype maxEntries = 200;
constexpr qint64 charactersRead = 200'000;
constexpr int helperPenalty = 100;
/// The best is taken unasked only if it has this score, and this lead.
constexpr int convincingScore = 30;
constexpr int convincingLead = 5;

struct EntryCandidate {
    QString path;
    int score = 0;
};

bool hasHelperName(const QString& path)
{
    return matchesWhole(
        R"((?s)(.*/)?((tests?|docs?|\.github)/.*|(setup|conftest|tasks|noxfile|fabfile|test_.*|.*_test)\.py))", path);
}

bool trains(const QString& text)
{
    static const QRegularExpression step(R"(\.(backward|fit|train|apply_gradients)\()");
    return text.contains(step);
}

bool submitsJobs(const QString& path, const QString& text)
{
    static const QRegularExpression submitting(
        R"(\b(Custom\w*Job|PipelineJob|HyperparameterTuningJob)(\.from_local_script)?\(|create_custom_job\(|(?m:^[^#\n]*gcloud\W+(beta\W+)?ai\b))");
    static const QRegularExpression client(R"(\b(aiplatform|vertexai|googleapiclient)\b)");
    const bool hasSuchName = matchesWhole("(submit|launch|deploy|pipeline|.*_job).*", path.section(u'/', -1));
    return text.contains(submitting) || (hasSuchName && text.contains(client) && !trains(text));
}

int scoreOfName(const QString& path)
{
    static const QMap<QString, int> usual{{"task", 66},     {"train", 60},   {"main", 45},
                                          {"__main__", 40}, {"trainer", 35}, {"run", 35}};
    const QString stem = path.section(u'/', -1).chopped(3).toLower();
    int score = usual.value(stem, matchesWhole("(?s).*(train|fine_?tun|sft).*", stem) ? 40 : 0);
    score -= 5 * int(path.count(u'/'));
    if (path.endsWith(".sh"))
        score -= 20;
    return hasHelperName(path) ? score - helperPenalty : score;
}

int scoreOfText(const QString& path, const QString& text)
{
    static const QRegularExpression starts(R"(__main__|argparse|sys\.argv|\bhydra\b|\btyper\b|\bclick\b|\babsl\b)");
    return (trains(text) ? 15 : 0) + (text.contains(starts) ? 20 : 0) - (submitsJobs(path, text) ? helperPenalty : 0);
}

/// How strongly the project's Dockerfiles, launch files and README point at each script.
QHash<QString, int> hintsIn(const QString& root, const FileList& list, const Cancellation& cancelled)
{
    constexpr int maxHintFiles = 100;
    constexpr int strongHint = 55;
    constexpr int weakHint = 8;
    static const QRegularExpression image(R"((?i)image[_-]?uri\W+[\w./${}-]+/(\w+):)");
    // A script or module that Python is told to run, or that a Dockerfile, an SDK call or gcloud names.
    static const QRegularExpression named(
        R"((?:\b(?:python[\d.]*|torchrun|launch|run)["', ]+(?:-[-\w=]*["', ]+)*|\bscript(?:_path)?["' :=]+|(?:python[_-]?module|module[_-]name)\w*["' :=]+))"
        R"((?:\./|/app/)?([\w./-]+))",
        QRegularExpression::CaseInsensitiveOption);

    QHash<QString, int> hints;
    int filesRead = 0;
    for (const PackedFile& file : list.files) {
        const QString name = file.path.section(u'/', -1).toLower();
        const bool isRecipe = name.contains("dockerfile");
        const bool isReadme = name.startsWith("readme") && file.path.count(u'/') <= 1;
        const bool isLaunchFile = matchesWhole(
            R"((?s).*(submit|launch|vertex|job|train|cli|run).*\.(sh|ya?ml)|.*(submit|launch|job).*\.py|makefile)",
            name);
        if (cancelled || !(isRecipe || isReadme || isLaunchFile) || ++filesRead > maxHintFiles)
            continue;
        const QString text = readText(root + u'/' + file.path, charactersRead);
        const bool submits =
            text.contains("custom-jobs") || text.contains("workerPoolSpecs") || submitsJobs(file.path, text);
        const bool isForTraining = submits || (isRecipe && matchesWhole(".*(train|vertex).*", name));
        // An image is often named after the script that it runs.
        for (const auto& match : image.globalMatch(submits ? text : QString()))
            hints[match.captured(1) + ".py"] = strongHint;
        for (const auto& match : named.globalMatch(text)) {
            const QString target = match.captured(1);
            const QString path = target.endsWith(".py") ? target : QString(target).replace(u'.', u'/') + ".py";
            // A Dockerfile may as well start a server.
            const bool isStrong = isForTraining || (isRecipe && path.contains("train"));
            hints[path] = std::max(hints[path], isStrong ? strongHint : weakHint);
        }
    }
    return hints;
}

/// A hint's path may start in any folder.
int scoreOfHints(QString path, const QHash<QString, int>& hints)
{
    int score = 0;
    for (; !path.isEmpty(); path = path.section(u'/', 1))
        score = std::max(score, hints.value(path));
    return score;
}

} // namespace

Entries findEntries(const QString& root, const FileList& list, const Cancellation& cancelled)
{
    const QHash<QString, int> hints = hintsIn(root, list, cancelled);
    QList<EntryCandidate> candidates;
    for (const PackedFile& file : list.files) {
        if ((file.path.endsWith(".py") || file.path.endsWith(".sh")) && !file.path.endsWith("__init__.py"))
            candidates.append({file.path, scoreOfName(file.path) + scoreOfHints(file.path, hints)});
    }
    const auto isBetter = [](const EntryCandidate& a, const EntryCandidate& b) { return a.score > b.score; };
    std::stable_sort(candidates.begin(), candidates.end(), isBetter);
    candidates = candidates.mid(0, maxEntries);
    for (EntryCandidate& candidate : candidates)
        candidate.score +=
            cancelled ? 0 : scoreOfText(candidate.path, readText(root + u'/' + candidate.path, charactersRead));
    std::stable_sort(candidates.begin(), candidates.end(), isBetter);

    Entries entries;
    for (const EntryCandidate& candidate : std::as_const(candidates))
        entries.ranked.append(candidate.path);
    if (candidates.isEmpty())
        return entries;
    const int isHelperBelow = -helperPenalty / 4;
    const int first = candidates[0].score;
    const int second = candidates.size() > 1 ? candidates[1].score : -helperPenalty;
    entries.isSure = !isHelperScript(root, candidates[0].path)
                     && (second < isHelperBelow || (first >= convincingScore && first - second >= convincingLead));
    return entries;
}

bool isTrainingScript(const QString& path)
{
    const QString text = readText(path, charactersRead);
    const bool isScript = path.endsWith(".py")
                          || (path.endsWith(".sh") && matchesWhole(R"((?s).*\b(python|torchrun|accelerate).*)", text));
    return isScript && !text.isEmpty() && !submitsJobs(path, text) && !text.contains("worker_pool_specs");
}

bool isOnlyTrainingScript(const QString& path)
{
    // The vendors' libraries and programs, and the keys by which their configs are recognized.
    static const QRegularExpression sign(
        "aiplatform|vertexai|googleapiclient|tencentcloud|gcloud|tccli|jobId|training_?input|scale_?tier|"
        "master_?(type|config)|runtime_?version|max_?trial|(machine|job|study|pool)_?spec|"
        "charge_?type|resource_?config|start_?cmd",
        QRegularExpression::CaseInsensitiveOption);
    if (!path.endsWith(".py") || !isTrainingScript(path))
        return false;
    const QString text = readText(path, charactersRead);
    return text.size() < charactersRead && !text.contains(sign);
}

bool isHelperScript(const QString& root, const QString& path)
{
    return hasHelperName(path) || submitsJobs(path, readText(root + u'/' + path, charactersRead));
}

} // namespace tw
