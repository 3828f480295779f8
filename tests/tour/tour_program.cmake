# Runs the tour as a user would, and checks what it prints and how it exits.
include(${CMAKE_CURRENT_LIST_DIR}/expect.cmake)

expect(0 "--character.*--animation.*--host.*--hz.*--uneven.*--clip.*--out" --help)
expect(0 "at 20.5 Hz.*swing +pass.*bridge +pass.*climb +pass.*targets +pass.*new/a.svg" --hz 20.5 --out new/a.svg)
file(READ ${FOLDER}/new/a.svg picture)
if(NOT picture MATCHES "<animate .*>hit</text>")
    message(SEND_ERROR "The picture is not animated, or shows no hit")
endif()

if(SAVES_PNG)
    expect(0 "uneven steps.*targets +pass.*stills.png" --uneven --out stills.png)
endif()

expect(1 "climb +pass.*targets +FAIL.*not hit exactly once" --hz 20 --without blade --out failed.svg)
expect(2 "cannot write new" --hz 20 --out new)
foreach(rate IN ITEMS 19.9 241 nan fast)
    expect(2 "--hz.*20.*240" --hz ${rate})
endforeach()
expect(2 "--hz" --hz)
expect(2 "builtin.*bullet.*jolt.*physx" --host havok)
expect(2 "unknown option '--speed'" --speed 2)

file(WRITE ${FOLDER}/empty.bvh "")
expect(2 "missing.bvh.*no such file" --clip missing.bvh)
expect(2 "missing.glb.*no such file" --character missing.glb)
expect(2 "--animation needs.*--character" --animation Walk)
expect(2 "empty.bvh.*is empty" --clip empty.bvh)

set(rig [[
HIERARCHY
ROOT Base
{
    OFFSET 0 0 0
    CHANNELS 3 Xposition Yposition Zposition
    End Site
    {
        OFFSET 0 1 0
    }
}
MOTION
Frames: 3
Frame Time: 0.5
0 0 0
]])
file(WRITE ${FOLDER}/cut.bvh "${rig}")
file(WRITE ${FOLDER}/crane.bvh "${rig}0 1 0\n0 2 0\n")
if(LOADS_MODELS)
    expect(2 "cut.bvh.*cut off" --clip cut.bvh)
    expect(2 "crane.bvh.*not a humanoid" --clip crane.bvh)
    expect(2 "crane.bvh.*no mesh" --character crane.bvh)
    set(bones /usr/share/assimp/models/FBX/huesitos.fbx)
    if(EXISTS ${bones})
        expect(2 "no animation named 'Waltz'. It has: .*Armature" --character ${bones} --animation Waltz)
        expect(2 "huesitos.fbx.*(legs were not found|not a humanoid)" --character ${bones})
    endif()
else()
    expect(2 "crane.bvh.*no Assimp" --clip crane.bvh)
endif()
