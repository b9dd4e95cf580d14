#pragma once

void add_editing_tests(void);
