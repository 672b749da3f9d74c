#include "models/formats/Json.h"
#include "models/formats/PythonReader.h"
#include "models/formats/Source.h"
#include "models/formats/Yaml.h"
#include "models/services/Move.h"
#include "models/workflow/Export.h"
#include "models/workflow/FillIn.h"
#include "models/workflow/Open.h"

#include <cstdint>

namespace tw::test {
namespace {

/// The reader that FUZZ_READER names gets the bytes whatever they are, and then they go the way that a user's file
/// does.
void fuzzOne(const QByteArray& bytes)
{
    static const Workbench workbench(QDate(2026, 12, 1));
    static const QString reader = qEnvironmentVariable("FUZZ_READER");
    const Result<Source> source = decodeSource(bytes);
    if (!source)
        return;
    const bool isRead = reader == "shell"    ? readShell(source->text, "gcloud").has_value()
                        : reader == "python" ? readPython(source->text).has_value()
                        : reader == "json"   ? readJson(source->text).has_value()
                                             : readYaml(source->text).has_value();
    const Result<Opened> opened = isRead ? openJob(bytes, workbench) : failure({});
    if (!opened)
        return;
    Job job = opened->job;
    job.wizard.localCode.clear(); // Exporting would pack whatever folder the input names.
    for (const Finding& finding : workbench.check(job))
        opened->lineOf(finding, workbench);
    blanksOf(job);
    job = moveJob(job, workbench.service(job), *workbench.services().first()).job;
    for (const ExportKind kind : {ExportKind::Yaml, ExportKind::Command, ExportKind::JobFile})
        exportJob(job, kind, workbench);
}

} // namespace

} // namespace tw::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size)
{
    tw::test::fuzzOne(QByteArray(reinterpret_cast<const char*>(data), qsizetype(size)));
    return 0;
}
