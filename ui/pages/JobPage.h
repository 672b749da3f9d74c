#pragma once

#include "ui/pages/Page.h"

namespace tw {

class JobPage : public Page {
    Q_OBJECT

public:
    explicit JobPage(Document& document);

private:
    void addIdentity();
    void addLimits();
    QWidget* makeCapacityCards();
    void addMoreSettings();
};

} // namespace tw
