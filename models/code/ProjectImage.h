#pragma once

#include "models/code/CodeFacts.h"
#include "models/planning/Cluster.h"

/// Chooses the image for a project, and what has to be installed on it.
namespace tw {

/// What a project and its machines ask of an image.
struct ImageNeeds {
    QString framework; ///< As `--framework` spells it, `jax`, or empty.
    QString hardware;  ///< `cpu`, `gpu` or `tpu`.
    QStringList gpus;
    QStringList requirements; ///< The project's, and those that the user added.
    QString python;
    QString preferredPython;
    bool compilesCuda = false;
};

/// `facts` may be unknown.
ImageNeeds imageNeedsOf(const Job& job, const CodeFacts& facts, const QList<Pool>& cluster, const Catalog& catalog);

/// Null where no image in the catalog would do.
const Image* defaultProjectImage(const ImageNeeds& needs, const Catalog& catalog);

/// The public image or the prebuilt one at this address; null for any other.
const Image* findProjectImage(const QString& address, const Catalog& catalog);

/// The first of the GPUs that the image is known not to run on; empty if there is none.
QString unsupportedGpu(const Image& image, const QStringList& gpus);

/// What the launcher is told to install beside the project's own list, because the image lacks the framework.
struct FrameworkInstall {
    QStringList requirements;
    QStringList constraints;
};

FrameworkInstall frameworkInstall(const ImageNeeds& needs, const Image* image, const Catalog& catalog);

/// "PyTorch 2.14.1 · Python 3.12 · CUDA 12.6".
QString describeProjectImage(const Image& image);

} // namespace tw
