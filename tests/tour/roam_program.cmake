# Runs roam as a user would, and checks what it prints and how it exits.
include(${CMAKE_CURRENT_LIST_DIR}/expect.cmake)

expect(0 "--level.*--level-scale.*--level-up.*--character.*--host.*--uneven.*--seed" --help)
expect(2 "missing.obj.*no such file" --level missing.obj)
expect(2 "missing.glb.*no such file" --character missing.glb)
expect(2 "--level-up takes one of y.z" --level-up x)
if(NOT SAVES_PNG)
    expect(2 "walk .*cut .*swing " --places 1 --hz 20)
    expect(2 "no stb" --places 1 --hz 20)
    return()
endif()

expect(0 "courtyard.*uneven.*walk +[1-9].*walls stopped [1-9].*swing +2 ropes.*a.png" --places 2 --uneven --out a.png)
file(READ ${FOLDER}/a.png signature LIMIT 4 HEX)
if(NOT signature STREQUAL "89504e47")
    message(SEND_ERROR "The picture is not a PNG file")
endif()

if(LOADS_MODELS)
    # A floor 20 m square, in centimetres with Z up.
    file(WRITE ${FOLDER}/floor.obj "v 0 0 0\nv 2000 0 0\nv 2000 2000 0\nv 0 2000 0\nf 1 2 3 4\n")
    expect(2 "floor.obj.*no floor.*--level-up" --level floor.obj)
    expect(2 "floor.obj.*over 10 km.*--level-scale" --level floor.obj --level-scale 100)
    expect(0 "2 triangles, 20 by 20 m.*walls stopped 0.*0 ropes"
        --level floor.obj --level-scale 0.01 --level-up z --places 1 --hz 20 --out b.png)
endif()
