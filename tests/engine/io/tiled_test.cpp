#include "tiled_support.hpp"

namespace fulcrum::io_test {

TEST_CASE("Every encoding of a Tiled layer gives the same cells", "[io][tiled]") {
    const auto [format, cells] = GENERATE(table<std::string, std::string>({
        {R"(encoding="csv")", "\r\n0,0,0,2147483650,\r\n1,1,1,1\r\n"},
        {"", R"(<tile/><tile/><tile gid="0"/><tile gid="2147483650"/>
                <tile gid="1"/><tile gid="1"/><tile gid="1"/><tile gid="1"/>)"},
        {R"(encoding="base64")", "\n AAAAAAAAAAAAAAAAAgAAgAEAAAABAAAAAQAAAAEAAAA=\n"},
        {R"(encoding="base64" compression="zlib")", "eJxjYEAAJgaGBkYgjYwBCPAAhw=="},
        {R"(encoding="base64" compression="gzip")", "H4sIAAAAAAACA2NgQAAmBoYGRiCNjAHMUpMoIAAAAA=="},
        {R"(encoding="base64" compression="zstd")", "KLUv/QRYlQAAUAAAAgAAgAEAAAACADvON4AFSKvbug=="},
    }));
    const LoadedScene scene = openMap(mapOf(tileLayer(4, 2, cells, format)));
    CHECK(scene.format == SceneFormat::Tiled);
    CHECK(joined(scene.warnings).empty());
    REQUIRE(scene.world.shapes(scene.world.bodies().at(0)).size() == 2);
    checkNear(scene.world, "Ground.shapes.0.size", {4, 1});
    checkNear(scene.world, "Ground.shapes.0.offset", {2, -1.5});
    checkNear(scene.world, "Ground.shapes.1.offset", {3.8, -0.1});
}

TEST_CASE("A tile's shapes are swapped, and then flipped", "[io][tiled]") {
    const auto [flips, min, max] = GENERATE(table<std::uint32_t, Vec2, Vec2>({
        {0, {0, -0.2}, {0.4, 0}},
        {4, {0.6, -0.2}, {1, 0}},
        {2, {0, -1}, {0.4, -0.8}},
        {6, {0.6, -1}, {1, -0.8}},
        {1, {0, -0.4}, {0.2, 0}},
        {5, {0.8, -0.4}, {1, 0}},
        {3, {0, -1}, {0.2, -0.6}},
        {7, {0.8, -1}, {1, -0.6}},
    }));
    const std::string gid = std::to_string((flips << 29U) + 2);
    checkBounds(openMap(mapOf(tileLayer(1, 1, gid))).world, "Ground", min, max);
}

TEST_CASE("A tile stands on its cell's bottom left, and offsets add up", "[io][tiled]") {
    const std::string tall =
        R"(<tileset firstgid="1" tilewidth="200" tileheight="300" MORE><tileoffset x="10" y="20"/>
        <tile id="0"><objectgroup><object width="200" height="300"/></objectgroup></tile></tileset>)";
    const auto opened = [&](std::string_view gid, std::string_view more) {
        const std::string layers = R"(<group offsetx="100"><group offsety="-100">)" +
                                   tileLayer(1, 1, gid) + "</group></group>";
        return openMap(mapOf(layers, replaced(tall, "MORE", more))).world;
    };
    checkBounds(opened("1", ""), "Ground", {1.1, -0.2}, {3.1, 2.8});
    checkBounds(opened("536870913", ""), "Ground", {1.1, -0.2}, {4.1, 1.8});
    checkBounds(opened("1", R"(tilerendersize="grid")"), "Ground", {1.05, -0.2 / 3},
                {2.05, 1 - 0.2 / 3});
}

TEST_CASE("Cells merge across chunks, but not across materials", "[io][tiled]") {
    const World chunked = parseScene(seedOf("tiled/infinite.tmj")).world;
    REQUIRE(chunked.shapes(*chunked.findBody("Ground")).size() == 2);
    checkNear(chunked, "Ground.shapes.0.size", {1.5, 0.25});
    checkNear(chunked, "Ground.shapes.0.offset", {-0.25, -0.375});
    checkNear(chunked, "Ground.shapes.1.size", {2, 0.5});
    checkBounds(chunked, "Packed", {0, -3}, {2, -2.25});

    const World icy = openMap(mapOf(tileLayer(3, 4, "1,1,4, 1,1,4, 3,3,0, 3,3,5"))).world;
    REQUIRE(icy.shapes(*icy.findBody("Ground")).size() == 4);
    checkNear(icy, "Ground.shapes.0.size", {2, 2});
    checkNear(icy, "Ground.shapes.2.size", {2, 0.5});
    CHECK(number(icy, "Ground.shapes.0.friction") == 0.2);
    CHECK(number(icy, "Ground.shapes.3.friction") == 0.01);
}

TEST_CASE("A crate slides over a floor of ragged tiles as over one", "[io][tiled]") {
    std::string cells;
    for (int i = 0; i < 80; ++i) { // of two materials, so that the top row has seams too
        cells += i < 40 ? (i % 3 == 0 ? "4," : "1,") : (i % 2 == 0 ? "1," : "0,");
    }
    LoadOptions options;
    options.limits.shapes = 10; // which cuts the layer into several bodies
    World world = openMap(mapOf(tileLayer(40, 2, cells)), options).world;
    CHECK(world.counts().bodies == 5);
    const BodyId crate = world.add(BodyDef{
        .position = {1, 0.5}, .velocity = {8, 0}, .shapes = {{.geometry = Box{}, .friction = 0}}});
    for (int step = 0; step < 240; ++step) {
        world.step();
    }
    CHECK(world.state(crate).velocity.x == Approx(8).epsilon(1e-3));
    CHECK(std::abs(world.state(crate).angle) < 1e-3);
}

TEST_CASE("Each kind of Tiled object makes its shape, turned about its corner", "[io][tiled]") {
    const LoadedScene scene = openMap(mapOf(solidObjects(R"(
        <object id="1" name="box" x="100" y="100" width="200" height="100" rotation="90"/>
        <object id="2" type="ball" x="0" y="0" width="50" height="50"><ellipse/></object>
        <object id="3" x="0" y="0" width="400" height="200"><ellipse/>
          <properties><property name="dynamic" type="bool" value="true"/></properties></object>
        <object name="pill" x="0" y="0" width="100" height="300"><capsule/></object>
        <object name="bow" x="100"><polygon points="0,0 100,100 100,0 0,100"/></object>
        <object name="rail" y="100"><polyline points="0,0 100,0 100,50"/></object>
        <object name="flat"><polygon points="0,0 1,0 2,0"/></object>
        <object name="spawn"><point/></object>
        <object name="sign" width="9" height="9"><text>Hello</text></object>)")));
    const World& world = scene.world;
    CHECK(world.counts().bodies == 6);
    checkBounds(world, "box", {0, -3}, {1, -1});
    checkNear(world, "ball.position", {0.25, -0.25});
    CHECK(number(world, "ball.radius") == 0.25);
    CHECK(number(world, "object3.mass") == Approx(2 * pi));
    checkBounds(world, "pill", {0, -3}, {1, 0});
    CHECK(shown(world, "pill.kind") == "capsule");
    CHECK(world.shapes(*world.findBody("bow")).size() == 2);
    CHECK(shown(world, "rail.vertices") == "[[0, 0], [1, 0], [1, -0.5]]");
    CHECK_THAT(joined(scene.warnings),
               Contains(R"(not solid: "spawn", "sign")") && Contains(R"("flat": left out)"));
}

TEST_CASE("A tile object is anchored, scaled and flipped as its tileset says", "[io][tiled]") {
    const auto opened = [](std::string_view gid, const std::string& more) {
        const std::string object = fmt::format(
            R"(<object name="it" gid="{}" x="100" y="100" width="200" height="400"/>)", gid);
        return openMap(mapOf(solidObjects(object),
                             fmt::format(R"(<tileset firstgid="1" {} {})", more, tilesText)))
            .world;
    };
    checkBounds(opened("5", ""), "it", {1, -1}, {3, 3});
    checkBounds(opened("5", R"(objectalignment="center")"), "it", {0, -3}, {2, 1});
    checkBounds(opened("5", R"(objectalignment="topright")"), "it", {-1, -5}, {1, -1});
    checkBounds(opened("5", R"(fillmode="preserve-aspect-fit")"), "it", {1, 0}, {3, 2});
    checkBounds(opened("2147483650", ""), "it", {2.2, 2.2}, {3, 3});
}

TEST_CASE("An object overrides its template, and that its tile, in either syntax", "[io][tiled]") {
    const Folder folder;
    std::filesystem::create_directory(folder / "parts");
    writeFileAtomically(folder / "parts/tiles.tsx", "<tileset " + std::string(tilesText));
    writeFileAtomically(folder / "parts/crate.tj", R"({"type": "template",
        "tileset": {"firstgid": 11, "source": "tiles.tsx"},
        "object": {"name": "crate", "gid": 14, "width": 50, "height": 50, "properties": [
          {"name": "bodyType", "value": "dynamic"}, {"name": "density", "value": 4},
          {"name": "restitution", "value": 0.5}, {"name": "score", "value": 1}]}})");
    const LoadedScene scene = parseScene(
        mapOf(R"(<objectgroup><object template="parts\crate.tj" x="100" y="0" height="100">
              <properties><property name="restitution" value="0.25"/></properties></object>
              <object template="gone.tx"/></objectgroup>)",
              R"(<tileset firstgid="1" source="parts/tiles.tsx"/>)"),
        folder / "level.tmx");
    checkBounds(scene.world, "crate", {1, 0}, {1.5, 1});
    CHECK(number(scene.world, "crate.mass") == Approx(2));
    CHECK(number(scene.world, "crate.friction") == 0.01);
    CHECK(number(scene.world, "crate.restitution") == 0.25);
    CHECK(scene.parts == std::vector{folder / "parts/tiles.tsx", folder / "parts/crate.tj"});
    CHECK_THAT(joined(scene.warnings),
               Contains(R"("gone.tx": the file is missing)") && Contains("\"score\""));
}

TEST_CASE("The JSON of Tiled 1.1 keeps its tiles' properties apart", "[io][tiled]") {
    const World world = parseScene(R"({"tilewidth": 50, "tileheight": 50,
        "tilesets": [{"firstgid": 1, "tileproperties": {"1": {"collides": true, "friction": 0.5}}}],
        "layers": [{"type": "tilelayer", "name": "G", "width": 2, "height": 1, "data": [1, 2]}]})")
                            .world;
    checkBounds(world, "G", {0.5, -0.5}, {1, 0});
    CHECK(number(world, "G.friction") == 0.5);
}

TEST_CASE("A layer of an unknown type is reported", "[io][tiled]") {
    const LoadedScene scene = parseScene(
        R"({"tilewidth": 8, "tileheight": 8, "layers": [{"type": "fog", "name": "Mist"}]})");
    CHECK_THAT(joined(scene.warnings), Contains(R"("Mist": left out: its type is "fog")"));
}

TEST_CASE("A map with nothing solid offers its layers", "[io][tiled]") {
    const std::string text = mapOf("<group name=\"All\">" + tileLayer(2, 1, "5,5") +
                                   "</group><objectgroup name=\"B\"/>");
    const LoadedScene bare = openMap(text);
    CHECK(bare.candidateLayers == Words{"Ground", "B"});
    CHECK_THAT(joined(bare.warnings), Contains("nothing in it is marked solid"));

    const LoadedScene named = openMap(text, {.pixelsPerMetre = 50, .solidLayers = {"All"}});
    CHECK(named.candidateLayers.empty());
    CHECK(named.world.def().scale == Vec2{50, 50});
    checkBounds(named.world, "Ground", {0, -2}, {4, 0});
    CHECK_THROWS_WITH(openMap(text, {.solidLayers = {"ground"}}),
                      Contains(R"("ground"; choose "All", "Ground" or "B")"));
}

TEST_CASE_METHOD(GameFolder, "Tiles' pictures are cut from their sheet, and turned",
                 "[io][tiled]") {
    const std::string sheet = R"(<tileset firstgid="1" tilewidth="10" tileheight="8" margin="1"
        spacing="2"><image source="art/crate.png"/></tileset>)";
    const std::string layers =
        R"(<imagelayer offsetx="100"><image source="art/crate.png"/></imagelayer>)" +
        tileLayer(2, 1, "5,2684354561") +
        replaced(tileLayer(1, 1, "1"), "<layer", "<layer visible=\"0\"");
    const LoadedScene scene = parseScene(mapOf(layers, sheet), folder / "level.tmx");
    REQUIRE(scene.sprites.size() == 3);
    CHECK(length(scene.sprites[0].centre - Vec2{1.2, -0.1}) < 1e-9);
    CHECK(scene.sprites[1].region == Bounds{{13, 11}, {23, 19}});
    CHECK(length(scene.sprites[1].centre - Vec2{0.05, -0.96}) < 1e-9);
    CHECK(scene.sprites[2].angle == Approx(-pi / 2)); // swapped and flipped across: clockwise
    CHECK(length(scene.sprites[2].size - Vec2{0.1, 0.08}) < 1e-9);
}

TEST_CASE("A bad or oversize map is refused with its place and cause", "[io][tiled]") {
    const std::string zlib = R"(encoding="base64" compression="zlib")";
    const std::string zstd = R"(encoding="base64" compression="zstd")";
    std::string nested;
    for (int i = 0; i < 100; ++i) {
        nested.insert(0, "<group>").append("</group>");
    }
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<map>\n<layer>", "level.tmx:2: not valid XML"},
        {"<svg/>", "not a Tiled map"},
        {"<tileset/>", "open a map that uses it"},
        {replaced(mapOf(""), "orthogonal", "isometric"), "\"isometric\""},
        {mapOf(tileLayer(2, 2, "1,1,1")), "\"Ground\": it has 3 cells where 2 by 2 are due"},
        {mapOf(tileLayer(2, 1, "1,x")), "a tile's number, not \"x\""},
        {mapOf(tileLayer(2, 1, "AA*A", R"(encoding="base64")")), "not valid base64"},
        {mapOf(tileLayer(2, 1, "eJxjYEAAJgaGBkYgjYwBCPAAhw==", zlib)), "more than its 2 cells"},
        {mapOf(tileLayer(4, 2, "eJxjYEAAJgaGBkYg", zlib)), "zlib data is damaged"},
        {mapOf(tileLayer(2, 1, "KLUv/QRYVQAAEAAAAQA7HB1gAf1c/wg=", zstd)), "more than its 2 cells"},
        {mapOf(tileLayer(2'000'000'000, 2'000'000'000, "AAAA", zlib)), "limit of 20000000 cells"},
        {mapOf(solidObjects(R"(<object x="1,5"/>)")), "x must be a number"},
        {mapOf(nested), "deeper than the limit"},
    };
    for (const auto& [text, cause] : cases) {
        CHECK_THROWS_WITH(openMap(text), Contains("level.tmx:") && Contains(cause));
    }
}

TEST_CASE("A map whose files refer to themselves is refused", "[io][tiled]") {
    const Folder folder;
    writeFileAtomically(folder / "a.tsx", R"(<tileset source="a.tsx"/>)");
    writeFileAtomically(folder / "a.tx", R"(<template><object template="a.tx"/></template>)");
    const auto opened = [&](const std::string& text) {
        writeFileAtomically(folder / "level.tmx", text);
        return loadScene(folder / "level.tmx");
    };
    CHECK_THROWS_WITH(opened(mapOf("", R"(<tileset source="a.tsx"/>)")), Contains("itself"));
    CHECK_THROWS_WITH(opened(mapOf(solidObjects(R"(<object template="a.tx"/>)"))),
                      Contains("itself"));
    CHECK_THROWS_WITH(opened(mapOf("", R"(<tileset source="level.tmx"/>)")),
                      Contains("is not a tileset"));
}

TEST_CASE("A map opens the same however it was saved, and survives damage", "[io][tiled]") {
    const std::string text = seedOf("tiled/level.tmx");
    const std::string plain = sceneText(openMap(text).world);
    CHECK(sceneText(openMap("\xEF\xBB\xBF" + text).world) == plain);
    CHECK(sceneText(openMap(replaced(text, "\n", "\r\n")).world) == plain);
    CHECK(sceneText(openMap(replaced(text, "\"", "'")).world) == plain);
    checkMutations(text, "level.tmx", 300);
    checkMutations(seedOf("tiled/infinite.tmj"), "level.tmj", 300);
}

} // namespace fulcrum::io_test
