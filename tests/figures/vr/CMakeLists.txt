add_library(vr_scoring STATIC body_score.cpp)
target_link_libraries(vr_scoring PUBLIC example_common)
whipcord_add_figures(vr body SOURCES body_figures.cpp LIBRARIES vr_scoring)
whipcord_add_figures(vr avatar SOURCES avatar_figures.cpp LIBRARIES example_common)

# With Eigen the figures also refit the regression without each clip in turn, and vr_fit writes its coefficients.
find_package(Eigen3 CONFIG QUIET)
if(Eigen3_FOUND)
    add_library(vr_fitting STATIC body_fit.cpp)
    target_link_libraries(vr_fitting PUBLIC example_common PRIVATE Eigen3::Eigen)
    target_link_libraries(figures_vr_body PRIVATE vr_fitting)
    target_compile_definitions(figures_vr_body PRIVATE WHIPCORD_HAS_EIGEN)
    add_executable(vr_fit EXCLUDE_FROM_ALL fit_main.cpp)
    target_link_libraries(vr_fit PRIVATE vr_fitting vr_scoring)
endif()

# The first step of training/run.
add_executable(vr_export_clips EXCLUDE_FROM_ALL training/export_clips.cpp)
target_link_libraries(vr_export_clips PRIVATE example_common)

whipcord_add_figures(vr hands SOURCES hands_figures.cpp)
