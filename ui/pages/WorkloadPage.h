#pragma once

#include "ui/pages/Page.h"

namespace tw {

class WorkloadPage : public Page {
    Q_OBJECT

public:
    explicit WorkloadPage(Document& document);

private:
    void addServices();
    void addFrameworks();
};

} // namespace tw
