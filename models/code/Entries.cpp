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

} // namespace

Entries findEntries(const QString& root, const FileList& list, const Cancellation& cancelled)
{
    QList<EntryCandidate> candidates;
    for (const PackedFile& file : list.files) {
        if ((file.path.endsWith(".py") || file.path.endsWith(".sh")) && !file.path.endsWith("__init__.py"))
            candidates.append({file.path, scoreOfName(file.path)});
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

bool isHelperScript(const QString& root, const QString& path)
{
    return hasHelperName(path) || submitsJobs(path, readText(root + u'/' + path, charactersRead));
}

} // namespace tw
