#include "models/code/Packing.h"
#include "models/edit/Edits.h"
#include "tests/models/rules/RuleCases.h"
#include "tests/support/Projects.h"

#include <deque>

namespace tw::test {
namespace {

/// It lasts as long as the cases do.
const Project& lastingProject(const QStringList& files)
{
    static std::deque<Project> projects;
    return projects.emplace_back(files);
}

Job runningProject(const QStringList& files, const Job& base = vertexJob())
{
    return lastingProject(files).job({}, base);
}

Job installingPackage(const QStringList& files, const QString& chosen = {})
{
    Job job = vertexJob(pythonIn("tf-cpu.2-17.py310", "packageUris: null, pythonModule: null"));
    addLocalCode(job, lastingProject(files).path(chosen));
    return job;
}

Job largeProject()
{
    const Project& project = lastingProject({"train.py=", "weights.bin="});
    QFile::resize(project.path("weights.bin"), 600'000'000);
    return project.job();
}

/// A file goes after it has been listed, since permissions would not stop root.
Job projectWithAnUnreadableFile()
{
    const Project& project = lastingProject({"train.py=", "util.py="});
    Job job = project.job();
    const CodeFacts listed = readCode(codeSources(job).first(), false);
    QFile::remove(project.path("util.py"));
    testRegistry().code().store(withHash(listed, false));
    return job;
}

} // namespace

QList<RuleCase> localCodeRuleCases()
{
    using enum Severity;
    const QString torch = "train.py=import torch";
    const QString needsNewPython = "pyproject.toml=[project]\nname = 'a'\nrequires-python = '>=3.12'";
    const Job plain = runningProject({"train.py="});
    const Job twoGpus = gpuJob("n1-standard-8", "NVIDIA_TESLA_T4", 2);
    return {
        {"entry-missing", Todo, runningProject({"a.py=", "b.py="}), "entry: a.py"},
        {"entry-missing", Todo, withText(FieldId::Entry, "gone.py", plain), "entry: train.py"},
        {"code-unreadable", Error, projectWithAnUnreadableFile(), nullptr},
        {"script-only", Note, with(plain, [](Job& job) { job.wizard.localProject.scriptOnly = true; }), nullptr},
        {"data-left-out", Warning, runningProject({"train.py=", ".gitignore=data/", "data/a.csv=1"}), "include:"},
        {"project-large", Warning, largeProject(), nullptr},
        {"dependency-file", Error, runningProject({"train.py=", "requirements.txt=-r gone.txt"}), nullptr},
        {"package-name", Warning,
         with(plain, [](Job& job) { job.wizard.localProject.extraPackages = {"pip install timm einops"}; }),
         "-pip install"},
        {"conda-packages", Warning, runningProject({"train.py=", "environment.yml=dependencies: [py-xgboost]"}),
         "xgboost"},
        {"package-contents", Warning, installingPackage({"train.py=import util", "util.py="}, "train.py"),
         "kind: project"},
        {"package-contents", Warning, installingPackage({"train.py=open('a.yaml')", "a.yaml="}), "kind: project"},
        {"module-hidden", Warning, withText(FieldId::Module, "test", installingPackage({"test.py="}, "test.py")),
         "module: code_test"},
        {"python-required", Error, installingPackage({"train.py=", needsNewPython}), "kind: project"},
        {"python-required", Warning,
         withText(FieldId::Image, "python:3.11-slim", runningProject({"train.py=", needsNewPython})), "python:3.12"},
        {"image-fit", Warning,
         withText(FieldId::Image, "pytorch/pytorch:2.15.0-cuda13.2-cudnn9-runtime", runningProject({torch}, gpuJob())),
         "cuda12.6"},
        {"torch-version", Warning, runningProject({torch, "requirements.txt=torch==2.12.0"}, gpuJob()), nullptr},
        {"image-untried", Note, plain, nullptr},
        {"torchrun-unneeded", Note, runningProject({torch}, twoGpus), "singleProcess: true"},
        {"argument-dollars", Warning, with(plain, [](Job& job) { job.code.args = {"a$$b"}; }), nullptr},
        {"launcher-nested", Warning,
         with(withFramework(Framework::PyTorch, twoGpus),
              [](Job& job) {
                  job.code.command = {"accelerate", "launch", "train.py"};
                  job.wizard.launcher = true;
              }),
         "-launcher: true"},
    };
}

} // namespace tw::test
