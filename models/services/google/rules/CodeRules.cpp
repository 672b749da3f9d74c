#include "models/formats/CommandLine.h"
#include "models/job/Names.h"
#include "models/planning/Software.h"
#include "models/services/google/rules/GoogleRules.h"

#include <QRegularExpression>

namespace tw {
namespace {

bool hasText(const QStringList& items)
{
    return std::any_of(items.begin(), items.end(), [](const QString& item) { return !item.isEmpty(); });
}

void checkCodeMissing(RuleContext& c)
{
    const Code& code = c.job.code;
    if (code.kind == CodeKind::Python && !hasText(code.packages) && !hasText(c.job.wizard.localCode))
        c.report(FieldId::LocalCode, tr("Add your training code: a script, a folder or an archive."));
    if (code.kind == CodeKind::Project && c.job.wizard.localProject.folder.isEmpty())
        c.report(FieldId::CodeFolder, tr("Choose your training script or its folder."));
}

void checkModuleMissing(RuleContext& c)
{
    if (c.job.code.kind == CodeKind::Python && c.job.code.module.isEmpty())
        c.report(FieldId::Module, tr("Name the Python module to run."));
}

void checkLocalCode(RuleContext& c)
{
    if (c.job.code.kind == CodeKind::Project && !c.code.value(0).exists)
        c.report(FieldId::CodeFolder, tr("There is no folder “%1” on this computer. Choose your code again.")
                                          .arg(excerpt(c.job.wizard.localProject.folder)))
            .evenIfPlaceholder();
    const QStringList& paths = c.job.wizard.localCode;
    for (qsizetype i = 0; c.job.code.kind == CodeKind::Python && i < paths.size(); ++i) {
        const auto isMissing = [&](const CodeFacts& facts) { return facts.source.path == paths[i] && !facts.exists; };
        if (std::any_of(c.code.begin(), c.code.end(), isMissing))
            c.report({FieldId::LocalCode, std::nullopt, int(i)},
                     tr("There is no “%1” on this computer; choose your code again.").arg(excerpt(paths[i])))
                .evenIfPlaceholder()
                .fixByRemoving(tr("Remove it"));
    }
}

void checkModuleName(RuleContext& c)
{
    for (const CodeSite& site : c.codeSites()) {
        const QString& module = site.code.module;
        const bool looksLikeFile = module.endsWith(".py");
        if (module.isEmpty() || (!looksLikeFile && matchesWhole(R"([\p{L}\w-]+(\.[\p{L}\w-]+)*)", module)))
            continue;
        Finding& finding = c.report(site.field(FieldId::Module),
                                    tr("“%1” is not a module name, such as trainer.task.").arg(excerpt(module)));
        const QString meant = module.chopped(looksLikeFile ? 3 : 0)
                                  .trimmed()
                                  .replace(u'\\', u'/')
                                  .split(u'/', Qt::SkipEmptyParts)
                                  .filter(QRegularExpression(R"(\w)"))
                                  .join(u'.');
        finding.unsureIf(looksLikeFile && !module.contains(u'/')).fixTo(tr("Use %1").arg(excerpt(meant)), meant);
    }
}

void checkPackages(RuleContext& c)
{
    const qint64 most = c.catalog.limit("package-count");
    for (const CodeSite& site : c.codeSites()) {
        const QStringList& packages = site.code.packages;
        for (qsizetype i = 0; i < packages.size(); ++i) {
            if (packages[i].isEmpty() || matchesWhole(R"(gs://[^/\s]+/.*[^/])", packages[i]))
                continue;
            Finding& finding = c.report(site.field(FieldId::Packages, i),
                                        tr("“%1” is not a file in Cloud Storage, such as gs://bucket/trainer.tar.gz.")
                                            .arg(excerpt(packages[i])));
            if (!site.role && !packages[i].contains(u':'))
                finding.fix(tr("Upload it from this computer"),
                            [i](Job& job) { job.wizard.localCode.append(job.code.packages.takeAt(i)); });
            finding.fixByRemoving(tr("Remove it"));
        }
        if (packages.size() > most)
            c.report(site.field(FieldId::Packages), tr("A job takes at most %1 archives, not %2.")
                                                        .arg(QString::number(most), QString::number(packages.size())));
    }
}

void checkImageName(RuleContext& c)
{
    const char* reference = R"(([A-Za-z\d.-]+(:\d+)?/)?[a-z\d][a-z\d._/-]*(:\w[\w.-]*)?(@[a-z\d]+:[a-fA-F\d]+)?)";
    for (const CodeSite& site : c.codeSites()) {
        const QString& image = site.code.image;
        if (image.isEmpty() || matchesWhole(reference, image))
            continue;
        Finding& finding = c.report(site.field(FieldId::Image),
                                    tr("“%1” is not the address of a container image.").arg(excerpt(image)));
        const QString bare = image.trimmed().section("://", -1);
        for (const QString& meant : {bare, bare.toLower()}) {
            if (finding.proposals.isEmpty() && matchesWhole(reference, meant))
                finding.fixTo(tr("Use %1").arg(excerpt(meant)), meant);
        }
    }
}

void checkStrayArguments(RuleContext& c)
{
    for (const CodeSite& site : c.codeSites()) {
        for (qsizetype i = 0; i < site.code.args.size(); ++i) {
            if (QStringView(site.code.args[i]).trimmed() == u"\\")
                c.report(site.field(FieldId::Args, i), tr("A lone backslash is passed to your code as an argument."))
                    .fixByRemoving(tr("Remove it"));
            else if (site.code.args[i].isEmpty())
                c.report(site.field(FieldId::Args, i),
                         tr("Argument %1 is empty, and is passed to your code as it is.").arg(i + 1))
                    .fixByRemoving(tr("Remove it"));
        }
    }
}

void checkJoinedArguments(RuleContext& c)
{
    const auto report = [&c](FieldId id, qsizetype index, const QString& text) {
        const QStringList words = splitCommandLine(text).value_or(QStringList{text});
        c.report({id, std::nullopt, int(index)}, tr("“%1” is passed as one word, spaces and all.").arg(excerpt(text)))
            .fix(tr("Split it into %1").arg(words.size()), [id, index, words](Job& job) {
                QStringList& list = id == FieldId::Args ? job.code.args : job.code.command;
                list = list.first(index) + words + list.sliced(index + 1);
            });
    };
    const Code& code = c.job.code;
    if (!code.command.isEmpty() && matchesWhole(R"((?s)[\w./-]+ +\S.*)", code.command.first()))
        report(FieldId::Command, 0, code.command.first());
    for (qsizetype i = 0; i < code.args.size(); ++i) {
        if (code.args[i].contains(u' ')
            && matchesWhole(R"(--?[\w-]+( +[^\s"']+)+ *|--[\w-]+=[^\s"']+( +--[^\s"']+)+ *)", code.args[i]))
            report(FieldId::Args, i, code.args[i]);
    }
}

void checkCommandProgram(RuleContext& c)
{
    // A dotted name that is no file's, and no versioned program such as python3.11.
    const QString first = c.job.code.command.value(0);
    if (c.job.code.kind != CodeKind::Container
        || !matchesWhole(R"([A-Za-z_]\w*(\.[A-Za-z_]\w*)+(?<!\.py|\.sh|\.bash|\.R|\.pl|\.jl|\.bin|\.run|\.exe))",
                         first))
        return;
    c.report({FieldId::Command, std::nullopt, 0},
             tr("%1 looks like a Python module, but the command must start with a program.").arg(excerpt(first)))
        .fix(tr("Run python -m %1").arg(excerpt(first)), [](Job& job) {
            job.code.command = QStringList{"python", "-m"} + job.code.command;
        });
}

void checkOwnCode(RuleContext& c)
{
    for (const Pool& pool : c.job.pools) {
        if (pool.code && *pool.code != Code{})
            c.report({FieldId::PoolCode, pool.role},
                     tr("The Code step does not change %1, which have code of their own.").arg(rolePhrase(pool.role)))
                .fix(tr("Run the job’s code there too"),
                     [role = pool.role](Job& job) { job.ensurePool(role).code.reset(); });
    }
}

} // namespace

Rules codeRules()
{
    return onlyFor(
        googleServices,
        {
            {"code-missing", Severity::Todo, tr("The job has a script, a folder or an archive."),
             tr("Code on this computer is packed and uploaded for you, by Submit and by the exports."),
             checkCodeMissing},
            {"module-missing", Severity::Todo, tr("Python code names the module to run."),
             tr("The service runs python -m with this name. For train.py it is train; for trainer/task.py it is "
                "trainer.task."),
             checkModuleMissing},
            {"local-code-missing", Severity::Todo, tr("Local code is on this computer."),
             tr("The job remembers where its code was. It may have moved, or the job may come from someone else’s "
                "computer."),
             checkLocalCode},
            {"module-name", Severity::Error, tr("The module is a dotted name and not a file."),
             tr("The service runs python -m with this name, so folders are joined with dots and there is no .py."),
             checkModuleName},
            {"package-uri", Severity::Error, tr("Archives are files in Cloud Storage, and not too many."),
             tr("The service can’t read your computer: it fetches each archive from a gs:// address."), checkPackages},
            {"image-name", Severity::Error, tr("An image’s address is well formed."),
             tr("An address is a registry, a lower-case path and an optional tag, with no https:// in front."),
             checkImageName},
            {"argument-stray", Severity::Warning, tr("No argument is empty or a lone backslash."),
             tr("Most programs stop at an argument that they do not expect. Backslashes that continued a command over "
                "several lines become arguments when the lines are joined."),
             checkStrayArguments},
            {"argument-joined", Severity::Warning,
             tr("An option and its value are not one argument with a space in it."),
             tr("No shell splits these, so your program would see a single unknown option. Use one row each, or "
                "--name=value."),
             checkJoinedArguments},
            {"command-program", Severity::Warning, tr("A container’s command starts with a program."),
             tr("No shell or Python reads the command. Its first word is started as it is."), checkCommandProgram},
            {"role-code", Severity::Note, tr("Tells of a role with code of its own."),
             tr("A role may have its own image, command or arguments. They are kept and exported as they were "
                "written."),
             checkOwnCode},
        });
}

} // namespace tw
