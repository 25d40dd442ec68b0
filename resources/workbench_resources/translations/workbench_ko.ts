<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="ko" sourcelanguage="en">
  <context>
    <name>workbench</name>
    <message>
      <source># wall, @ player, $ box, . goal, * box on goal, + player on goal</source>
      <translation># 벽, @ 플레이어, $ 상자, . 목표,
* 목표 위 상자, + 목표 위 플레이어</translation>
    </message>
    <message>
      <source>&amp;Edit</source>
      <translation>편집(&amp;E)</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <translation>파일(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Help</source>
      <translation>도움말(&amp;H)</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>보기(&amp;V)</translation>
    </message>
    <message>
      <source>&amp;Window</source>
      <translation>창(&amp;W)</translation>
    </message>
    <message>
      <source>--rules is for games, and for orthogonal maps of Tiled and LDtk</source>
      <translation>--rules는 게임과 Tiled·LDtk의 직교 맵에만 쓸 수 있습니다</translation>
    </message>
    <message>
      <source>1 square = {length}</source>
      <translation>1칸 = {length}</translation>
    </message>
    <message>
      <source>100,000 m³ a second</source>
      <translation>초당 100,000 m³</translation>
    </message>
    <message>
      <source>3,000 mm a year</source>
      <translation>연 3,000 mm</translation>
    </message>
    <message>
      <source>5 feet</source>
      <translation>5피트</translation>
    </message>
    <message>
      <source>A .theme file to dress every floor in</source>
      <translation>모든 층에 입힐 .theme 파일</translation>
    </message>
    <message>
      <source>A Tropical</source>
      <translation>A 열대</translation>
    </message>
    <message>
      <source>A box is dead from the start: it can never reach a goal</source>
      <translation>처음부터 목표에 갈 수 없는 상자가 있습니다</translation>
    </message>
    <message>
      <source>A box must pass {cell}.</source>
      <translation>상자가 {cell}을 지나야 합니다.</translation>
    </message>
    <message>
      <source>A built-in template comes back as it was. Set its weight to Never instead.</source>
      <translation>기본 템플릿은 원래 모습으로 돌아옵니다. 대신 가중치를 '안 함'으로 하세요.</translation>
    </message>
    <message>
      <source>A damaged entry in {path} was left out</source>
      <translation>{path}의 손상된 항목을 제외했습니다</translation>
    </message>
    <message>
      <source>A damaged file was set aside as {path}</source>
      <translation>손상된 파일을 따로 보관했습니다: {path}</translation>
    </message>
    <message>
      <source>A danger that does not bar the way.</source>
      <translation>길을 막지는 않는 위험 요소입니다.</translation>
    </message>
    <message>
      <source>A description, or a note's words</source>
      <translation>설명이나 메모의 내용입니다</translation>
    </message>
    <message>
      <source>A different solution has as few pushes.</source>
      <translation>밀기 수가 같은 다른 풀이가 있습니다.</translation>
    </message>
    <message>
      <source>A file of rooms and ways to lay out</source>
      <translation>배치할 방과 길이 담긴 파일</translation>
    </message>
    <message>
      <source>A file of tables to stock the rooms from, in place of the built-in ones</source>
      <translation>기본 표 대신 방을 채울 때 쓸 표 파일</translation>
    </message>
    <message>
      <source>A floor is missing: {why}</source>
      <translation>층 하나가 없습니다: {why}</translation>
    </message>
    <message>
      <source>A floor to a page</source>
      <translation>한 쪽에 한 층</translation>
    </message>
    <message>
      <source>A globe of hexagons to inspect and paint</source>
      <translation>살펴보고 칠하는 육각 타일 구체</translation>
    </message>
    <message>
      <source>A goal is walled off</source>
      <translation>벽에 막힌 목표가 있습니다</translation>
    </message>
    <message>
      <source>A hole in the wall leads out of the map</source>
      <translation>벽의 구멍이 맵 밖으로 이어집니다</translation>
    </message>
    <message>
      <source>A hub with wings</source>
      <translation>중심 방과 곁채</translation>
    </message>
    <message>
      <source>A key opens only the locks that have its series and its number</source>
      <translation>열쇠는 계열과 번호가 같은 자물쇠만 엽니다</translation>
    </message>
    <message>
      <source>A key opens the locked doors that have its number, and a lever the gates</source>
      <translation>열쇠는 같은 번호의 잠긴 문을, 레버는 같은 번호의 창살문을 엽니다</translation>
    </message>
    <message>
      <source>A key to a lock here lies on a level that no known way leads to. Join the levels by setting Leads To for a way between them</source>
      <translation>이곳 자물쇠의 열쇠가 알려진 길로는 갈 수 없는 레벨에 있습니다. 두 레벨 사이의 길에 도착지를 지정해 연결하세요</translation>
    </message>
    <message>
      <source>A kit was not read, so the scene shows its own copy. {why}</source>
      <translation>키트를 읽지 못해 장면에 든 사본을 보여 줍니다. {why}</translation>
    </message>
    <message>
      <source>A layer's name, outside:LAYER, shapes, property:NAME, class:NAME, objects:NAME or nothing. Several have commas between them, and except:LAYER opens what is on a layer</source>
      <translation>레이어 이름, outside:LAYER, shapes, property:NAME, class:NAME, objects:NAME 또는 nothing. 여러 개는 쉼표로 구분하며, except:LAYER는 그 레이어가 있는 칸을 엽니다</translation>
    </message>
    <message>
      <source>A level editor that checks the level while you draw it.
Free software under the MIT licence. It uses Qt under the LGPL.</source>
      <translation>그리는 동안 레벨을 검사하는 레벨 편집기입니다.
MIT 라이선스를 따르는 자유 소프트웨어이며, LGPL에 따라 Qt를 사용합니다.</translation>
    </message>
    <message>
      <source>A level is rated once the solver has found a solution</source>
      <translation>솔버가 풀이를 찾으면 그 레벨이 평가됩니다</translation>
    </message>
    <message>
      <source>A level needs one player, and as many boxes as goals.</source>
      <translation>플레이어가 한 명 있고 상자와 목표의 수가 같아야 합니다.</translation>
    </message>
    <message>
      <source>A loop with a shortcut</source>
      <translation>지름길이 있는 순환로</translation>
    </message>
    <message>
      <source>A losing push leaves no way to finish. The percentage is this push’s share of all the losing pushes that the simulated players made.</source>
      <translation>지는 밀기를 하면 끝낼 방법이 없어집니다. 백분율은 모의 플레이어가 한 지는 밀기 가운데 이 밀기의 비율입니다.</translation>
    </message>
    <message>
      <source>A picture cannot be shown. {why}</source>
      <translation>그림을 표시할 수 없습니다. {why}</translation>
    </message>
    <message>
      <source>A picture is missing: {why}</source>
      <translation>그림이 없습니다: {why}</translation>
    </message>
    <message>
      <source>A picture was left out. {why}</source>
      <translation>그림 하나를 제외했습니다. {why}</translation>
    </message>
    <message>
      <source>A picture, or one frame of a sheet</source>
      <translation>그림 또는 시트의 한 프레임</translation>
    </message>
    <message>
      <source>A position is one placing of the boxes and the player that the solver has met.</source>
      <translation>국면은 솔버가 만난 상자와 플레이어의 배치 하나입니다.</translation>
    </message>
    <message>
      <source>A property needs a name</source>
      <translation>속성에는 이름이 필요합니다</translation>
    </message>
    <message>
      <source>A reward. It may serve as the goal where none is set.</source>
      <translation>보상입니다. 목표를 정하지 않았으면 목표가 될 수 있습니다.</translation>
    </message>
    <message>
      <source>A short search neither proved nor bypassed this intent. Open the level in the window, which searches further</source>
      <translation>짧은 탐색으로는 이 의도를 증명하지도 우회하지도 못했습니다. 창에서 레벨을 열면 더 깊이 탐색합니다</translation>
    </message>
    <message>
      <source>A shorter solution exists: {moves} ({short}). Yours takes {own}.</source>
      <translation>더 짧은 풀이가 있습니다: {moves} ({short}). 내 풀이는 {own}입니다.</translation>
    </message>
    <message>
      <source>A skin in the common four-column format, to use instead</source>
      <translation>대신 사용할 공용 4열 형식의 스킨</translation>
    </message>
    <message>
      <source>A solution bypasses what the level is about</source>
      <translation>레벨의 의도를 우회하는 풀이가 있습니다</translation>
    </message>
    <message>
      <source>A solution is shown as soon as there is one, and the search goes on from there</source>
      <translation>풀이를 찾는 즉시 표시하고 탐색을 이어 갑니다</translation>
    </message>
    <message>
      <source>A solution, perhaps not the shortest</source>
      <translation>최단 풀이가 아닐 수 있음</translation>
    </message>
    <message>
      <source>A square is</source>
      <translation>한 칸의 길이</translation>
    </message>
    <message>
      <source>A square is a room: green is the start, and red the goal. The critical path is the way that a player has to go. A number is a lock, and a dashed line is stairs or another link. Click a room to go there.</source>
      <translation>네모는 방입니다. 초록은 시작, 빨강은 목표입니다. 필수 경로는 플레이어가 꼭 지나야 하는 길입니다. 숫자는 자물쇠, 점선은 계단 같은 연결입니다. 방을 클릭하면 그곳으로 갑니다.</translation>
    </message>
    <message>
      <source>A start is worth the tiles within so many steps</source>
      <translation>이 걸음 수 안에 있는 타일이 시작 위치의 가치가 됩니다</translation>
    </message>
    <message>
      <source>A start without it within Reach is a problem</source>
      <translation>도달 범위 안에 이것이 없는 시작 위치는 문제로 표시됩니다</translation>
    </message>
    <message>
      <source>A stored solution in {moves}. Your game is kept.</source>
      <translation>{moves}의 저장된 풀이입니다. 내 게임은 그대로 있습니다.</translation>
    </message>
    <message>
      <source>A tab or stray character inside the board was read as one square of floor</source>
      <translation>보드 안의 탭이나 알 수 없는 문자를 바닥 한 칸으로 읽었습니다</translation>
    </message>
    <message>
      <source>A tabletop's map has no names or texts of rooms. The PDF's key has them.</source>
      <translation>가상 테이블의 지도에는 방의 이름과 글이 없습니다. PDF의 해설에 있습니다.</translation>
    </message>
    <message>
      <source>A template is missing: {why}</source>
      <translation>템플릿이 없습니다: {why}</translation>
    </message>
    <message>
      <source>A theme of your own shows its tiles here.</source>
      <translation>직접 만든 테마의 타일이 여기에 나옵니다.</translation>
    </message>
    <message>
      <source>A tileset is missing: {why}</source>
      <translation>타일셋이 없습니다: {why}</translation>
    </message>
    <message>
      <source>A wall on a red cross would make it unsolvable. It is too big to say more.</source>
      <translation>빨간 가위표에 벽을 놓으면 풀 수 없게 됩니다. 레벨이 너무 커서 그 이상은 알 수 없습니다.</translation>
    </message>
    <message>
      <source>A wall would make it unsolvable (red cross), harder (orange, up), easier (blue, down) or no different (grey dash).</source>
      <translation>벽을 놓으면 풀 수 없게 되거나(빨간 가위표), 어려워지거나(주황, 위), 쉬워지거나(파랑, 아래), 그대로입니다(회색 줄).</translation>
    </message>
    <message>
      <source>A world has no rules: its walls were guessed, and no door is known</source>
      <translation>월드에는 규칙이 없어서 벽은 추측했고 문은 알 수 없습니다</translation>
    </message>
    <message>
      <source>ASCII map</source>
      <translation>ASCII 맵</translation>
    </message>
    <message>
      <source>About</source>
      <translation>정보</translation>
    </message>
    <message>
      <source>About Level Workbench</source>
      <translation>Level Workbench 정보</translation>
    </message>
    <message>
      <source>About how many tiles a chamber or a large room measures across</source>
      <translation>동굴 방이나 큰 방의 대략적인 너비(타일)</translation>
    </message>
    <message>
      <source>About this collection</source>
      <translation>이 모음집에 대하여</translation>
    </message>
    <message>
      <source>About {percent}% of plays would fail. Simulated players need {pushes} to solve it.</source>
      <translation>플레이의 약 {percent}%가 실패할 것입니다. 가상 플레이어는 풀기까지 {pushes}가 필요합니다.</translation>
    </message>
    <message>
      <source>Acacia</source>
      <translation>아카시아</translation>
    </message>
    <message>
      <source>Accept the Guess</source>
      <translation>추측 받아들이기</translation>
    </message>
    <message>
      <source>Accept…</source>
      <translation>수용…</translation>
    </message>
    <message>
      <source>Add</source>
      <translation>추가</translation>
    </message>
    <message>
      <source>Add Doors</source>
      <translation>문 추가</translation>
    </message>
    <message>
      <source>Add Floor</source>
      <translation>층 추가</translation>
    </message>
    <message>
      <source>Add Layer</source>
      <translation>레이어 추가</translation>
    </message>
    <message>
      <source>Add Level</source>
      <translation>레벨 추가</translation>
    </message>
    <message>
      <source>Add Property</source>
      <translation>속성 추가</translation>
    </message>
    <message>
      <source>Add Room</source>
      <translation>방 추가</translation>
    </message>
    <message>
      <source>Add a Folder…</source>
      <translation>폴더 추가…</translation>
    </message>
    <message>
      <source>Add a Kit</source>
      <translation>키트 추가</translation>
    </message>
    <message>
      <source>Add a Kit or a Tileset…</source>
      <translation>키트 또는 타일셋 추가…</translation>
    </message>
    <message>
      <source>Add a field, such as hit points or a target.</source>
      <translation>체력이나 대상 같은 필드를 추가하세요.</translation>
    </message>
    <message>
      <source>Add a file’s solutions to the same boards here, even turned or mirrored ones</source>
      <translation>파일의 풀이를 같은 판에 추가합니다. 돌리거나 뒤집은 판도 찾습니다</translation>
    </message>
    <message>
      <source>Add a layer, which then takes new objects</source>
      <translation>레이어를 추가합니다. 새 개체는 이 레이어에 놓입니다</translation>
    </message>
    <message>
      <source>Add a level that starts where this game stands</source>
      <translation>현재 국면에서 시작하는 레벨을 추가합니다</translation>
    </message>
    <message>
      <source>Add a picture, or frames of a sheet, to the palette</source>
      <translation>그림이나 시트의 프레임을 팔레트에 추가합니다</translation>
    </message>
    <message>
      <source>Add a region, and then paint it.</source>
      <translation>지역을 추가한 뒤 칠하세요.</translation>
    </message>
    <message>
      <source>Add a resource, and say where it is found.</source>
      <translation>자원을 추가하고 어디에서 나는지 정하세요.</translation>
    </message>
    <message>
      <source>Add a ring of tiles to the brush</source>
      <translation>브러시를 타일 한 겹만큼 키웁니다</translation>
    </message>
    <message>
      <source>Add a type, such as a trap or an altar.</source>
      <translation>함정이나 제단 같은 유형을 추가하세요.</translation>
    </message>
    <message>
      <source>Add a way to</source>
      <translation>길 추가</translation>
    </message>
    <message>
      <source>Add doors</source>
      <translation>문 추가</translation>
    </message>
    <message>
      <source>Add floor</source>
      <translation>층 추가</translation>
    </message>
    <message>
      <source>Add kit</source>
      <translation>키트 추가</translation>
    </message>
    <message>
      <source>Add layer</source>
      <translation>레이어 추가</translation>
    </message>
    <message>
      <source>Add level</source>
      <translation>레벨 추가</translation>
    </message>
    <message>
      <source>Add other frames of the same sheet to the palette</source>
      <translation>같은 시트의 다른 프레임을 팔레트에 추가합니다</translation>
    </message>
    <message>
      <source>Add path point</source>
      <translation>경로 점 추가</translation>
    </message>
    <message>
      <source>Add place</source>
      <translation>장소 추가</translation>
    </message>
    <message>
      <source>Add room</source>
      <translation>방 추가</translation>
    </message>
    <message>
      <source>Add the searched level</source>
      <translation>탐색한 레벨 추가</translation>
    </message>
    <message>
      <source>Add theme</source>
      <translation>테마 추가</translation>
    </message>
    <message>
      <source>Add to This Dungeon</source>
      <translation>이 던전에 추가</translation>
    </message>
    <message>
      <source>Add way</source>
      <translation>길 추가</translation>
    </message>
    <message>
      <source>Add {count} Levels</source>
      <translation>레벨 {count}개 추가</translation>
    </message>
    <message>
      <source>Add {name}</source>
      <translation>{name} 추가</translation>
    </message>
    <message>
      <source>Add, rename and colour the ground's materials</source>
      <translation>지면 재질을 추가하고 이름과 색을 바꿉니다</translation>
    </message>
    <message>
      <source>Adds a small game that runs on this engine</source>
      <translation>이 엔진에서 실행되는 작은 게임을 함께 넣습니다</translation>
    </message>
    <message>
      <source>After each push, let the solver look for proof that the game is lost</source>
      <translation>밀 때마다 솔버가 더는 풀 수 없는지 확인합니다</translation>
    </message>
    <message>
      <source>After round {rounds}, or once nothing of value is free, the most value wins. A tie goes to the later player.</source>
      <translation>{rounds}라운드가 끝나거나 가치 있는 빈 타일이 없어지면 가치 합이 가장 큰 쪽이 이깁니다. 동점이면 차례가 늦은 쪽이 이깁니다.</translation>
    </message>
    <message>
      <source>All</source>
      <translation>전체</translation>
    </message>
    <message>
      <source>All files</source>
      <translation>모든 파일</translation>
    </message>
    <message>
      <source>All levels</source>
      <translation>모든 레벨</translation>
    </message>
    <message>
      <source>All of {names}</source>
      <translation>{names} 모두</translation>
    </message>
    <message>
      <source>All, one after another</source>
      <translation>모두 차례대로</translation>
    </message>
    <message>
      <source>Along a coast</source>
      <translation>해안</translation>
    </message>
    <message>
      <source>Also keep it in my library, for other dungeons</source>
      <translation>다른 던전에서도 쓰도록 내 라이브러리에도 보관</translation>
    </message>
    <message>
      <source>Altar</source>
      <translation>제단</translation>
    </message>
    <message>
      <source>An area of {count} tile cannot be reached</source>
      <translation>타일 {count}개짜리 구역에 갈 수 없습니다</translation>
    </message>
    <message>
      <source>An area of {count} tiles cannot be reached</source>
      <translation>타일 {count}개짜리 구역에 갈 수 없습니다</translation>
    </message>
    <message>
      <source>An enemy that does not bar the way.</source>
      <translation>길을 막지는 않는 적입니다.</translation>
    </message>
    <message>
      <source>An equirectangular picture of 8 or 16 bits that gives the heights</source>
      <translation>높이를 나타내는 8비트 또는 16비트 등장방형 그림</translation>
    </message>
    <message>
      <source>An estimate from simulated players, who try pushes much as people do. The more pushes they need, and the more often they lose, the harder the level.</source>
      <translation>사람처럼 밀어 보는 모의 플레이어로 추정한 값입니다. 밀기가 많이 필요하고 자주 질수록 어려운 레벨입니다.</translation>
    </message>
    <message>
      <source>An image layer that repeats is shown once</source>
      <translation>반복되는 이미지 레이어는 한 번만 표시됩니다</translation>
    </message>
    <message>
      <source>An intent names a box, a goal or a square that is not there</source>
      <translation>의도가 없는 상자, 목표 또는 칸을 가리킵니다</translation>
    </message>
    <message>
      <source>Analysis</source>
      <translation>분석</translation>
    </message>
    <message>
      <source>Anchor x</source>
      <translation>기준점 x</translation>
    </message>
    <message>
      <source>Anchor y</source>
      <translation>기준점 y</translation>
    </message>
    <message>
      <source>Animation</source>
      <translation>애니메이션</translation>
    </message>
    <message>
      <source>Animation of a solution</source>
      <translation>풀이 애니메이션</translation>
    </message>
    <message>
      <source>Another Sprite from This Sheet…</source>
      <translation>이 시트에서 다른 스프라이트…</translation>
    </message>
    <message>
      <source>Another game</source>
      <translation>다른 게임</translation>
    </message>
    <message>
      <source>Another rule file, which is read as if it lay in this folder</source>
      <translation>이 폴더에 있는 것처럼 읽을 다른 규칙 파일입니다</translation>
    </message>
    <message>
      <source>Antechamber</source>
      <translation>대기실</translation>
    </message>
    <message>
      <source>Any</source>
      <translation>상관없음</translation>
    </message>
    <message>
      <source>Any number</source>
      <translation>제한 없음</translation>
    </message>
    <message>
      <source>Any solution, then a shorter one</source>
      <translation>아무 풀이나 찾은 뒤 줄이기</translation>
    </message>
    <message>
      <source>Anyone can walk on it</source>
      <translation>누구나 그 위를 걸을 수 있습니다</translation>
    </message>
    <message>
      <source>Anything else about the level</source>
      <translation>레벨에 관한 그 밖의 내용</translation>
    </message>
    <message>
      <source>Anywhere</source>
      <translation>어디든</translation>
    </message>
    <message>
      <source>Apart</source>
      <translation>떨어뜨려</translation>
    </message>
    <message>
      <source>Appearance</source>
      <translation>화면 표시</translation>
    </message>
    <message>
      <source>Apply</source>
      <translation>적용</translation>
    </message>
    <message>
      <source>Arch</source>
      <translation>아치</translation>
    </message>
    <message>
      <source>Area</source>
      <translation>면적</translation>
    </message>
    <message>
      <source>Armoury</source>
      <translation>무기고</translation>
    </message>
    <message>
      <source>Arrange</source>
      <translation>배치</translation>
    </message>
    <message>
      <source>Arrows or WASD, or click a square or a box</source>
      <translation>방향키나 WASD, 또는 칸이나 상자 클릭</translation>
    </message>
    <message>
      <source>Art changed</source>
      <translation>그림이 바뀜</translation>
    </message>
    <message>
      <source>Art changed on both sides</source>
      <translation>그림이 양쪽에서 바뀜</translation>
    </message>
    <message>
      <source>As its role</source>
      <translation>역할에 따라</translation>
    </message>
    <message>
      <source>As the generator suggests</source>
      <translation>생성기에 맞게</translation>
    </message>
    <message>
      <source>Assign a Theme…</source>
      <translation>테마 지정…</translation>
    </message>
    <message>
      <source>At a tie the moves decide, or else the pushes</source>
      <translation>같으면 이동 수로, 그렇지 않으면 밀기 수로 정합니다</translation>
    </message>
    <message>
      <source>At best {packed} of {boxes} boxes on goals, after {nodes:,} positions.</source>
      <translation>국면 {nodes:,}개 탐색. 상자 {boxes}개 중 최대 {packed}개를 목표에 놓았습니다.</translation>
    </message>
    <message>
      <source>At least</source>
      <translation>최소</translation>
    </message>
    <message>
      <source>At most</source>
      <translation>최대</translation>
    </message>
    <message>
      <source>Attempts</source>
      <translation>시도</translation>
    </message>
    <message>
      <source>Attempts: {here} at these levels, {other} at boards that this pack lacks</source>
      <translation>시도: 이 레벨들에 {here}개, 이 모음집에 없는 보드에 {other}개</translation>
    </message>
    <message>
      <source>Author</source>
      <translation>제작자</translation>
    </message>
    <message>
      <source>Auto</source>
      <translation>자동</translation>
    </message>
    <message>
      <source>Automatic</source>
      <translation>자동</translation>
    </message>
    <message>
      <source>B Dry</source>
      <translation>B 건조</translation>
    </message>
    <message>
      <source>Back</source>
      <translation>뒤로</translation>
    </message>
    <message>
      <source>Back room</source>
      <translation>뒷방</translation>
    </message>
    <message>
      <source>Back to My Game</source>
      <translation>내 게임으로 돌아가기</translation>
    </message>
    <message>
      <source>Balance</source>
      <translation>균형 맞추기</translation>
    </message>
    <message>
      <source>Balance and play a planet</source>
      <translation>행성의 균형을 맞추고 플레이하기</translation>
    </message>
    <message>
      <source>Balance the starts</source>
      <translation>시작 위치 균형 맞추기</translation>
    </message>
    <message>
      <source>Barred</source>
      <translation>빗장</translation>
    </message>
    <message>
      <source>Barrel</source>
      <translation>나무통</translation>
    </message>
    <message>
      <source>Battle maps</source>
      <translation>전투 맵</translation>
    </message>
    <message>
      <source>Bed</source>
      <translation>침대</translation>
    </message>
    <message>
      <source>Begin the land-grab afresh</source>
      <translation>땅따먹기를 처음부터 시작합니다</translation>
    </message>
    <message>
      <source>Begin with the boxes on the goals, and pull them to where they should start</source>
      <translation>상자를 목표 위에 놓고 시작해, 시작할 자리까지 당깁니다</translation>
    </message>
    <message>
      <source>Beside their rooms</source>
      <translation>각 방 옆에</translation>
    </message>
    <message>
      <source>Best: {score}</source>
      <translation>최고 기록: {score}</translation>
    </message>
    <message>
      <source>Between floors</source>
      <translation>층 사이</translation>
    </message>
    <message>
      <source>Between {one} and {other}</source>
      <translation>{one}번과 {other}번 사이</translation>
    </message>
    <message>
      <source>Biome</source>
      <translation>바이옴</translation>
    </message>
    <message>
      <source>Biomes</source>
      <translation>바이옴</translation>
    </message>
    <message>
      <source>Black is the deepest sea, and not all of the sea</source>
      <translation>바다 전체가 아니라 가장 깊은 바다만 검은색이 됩니다</translation>
    </message>
    <message>
      <source>Block</source>
      <translation>블록</translation>
    </message>
    <message>
      <source>Blocks sight</source>
      <translation>시야 가림</translation>
    </message>
    <message>
      <source>Blocks to Ground and Storeys</source>
      <translation>블록을 지면과 층으로</translation>
    </message>
    <message>
      <source>Board</source>
      <translation>보드</translation>
    </message>
    <message>
      <source>Booklet</source>
      <translation>소책자</translation>
    </message>
    <message>
      <source>Border</source>
      <translation>국경</translation>
    </message>
    <message>
      <source>Borders</source>
      <translation>경계선</translation>
    </message>
    <message>
      <source>Boss</source>
      <translation>보스</translation>
    </message>
    <message>
      <source>Box</source>
      <translation>상자</translation>
    </message>
    <message>
      <source>Box changes</source>
      <translation>상자 바꾸기</translation>
    </message>
    <message>
      <source>Box lines</source>
      <translation>상자 직선</translation>
    </message>
    <message>
      <source>Box on a goal</source>
      <translation>목표 위 상자</translation>
    </message>
    <message>
      <source>Boxes</source>
      <translation>상자</translation>
    </message>
    <message>
      <source>Boxes and draw list</source>
      <translation>경계 상자와 그리기 목록</translation>
    </message>
    <message>
      <source>Boxes in each level</source>
      <translation>레벨당 상자 수</translation>
    </message>
    <message>
      <source>Branch at move {move}</source>
      <translation>{move}번째 이동의 갈래</translation>
    </message>
    <message>
      <source>Branch at move {move}: {score}</source>
      <translation>{move}번째 이동의 갈래: {score}</translation>
    </message>
    <message>
      <source>Branch {number} of {count} at move {move}. Redo follows it.</source>
      <translation>{move}번째 이동의 갈래 {count}개 중 {number}번째입니다. 다시 실행이 이 갈래를 따릅니다.</translation>
    </message>
    <message>
      <source>Bridge</source>
      <translation>다리</translation>
    </message>
    <message>
      <source>Bridges keep everything within reach</source>
      <translation>다리가 놓여 어디든 닿을 수 있습니다</translation>
    </message>
    <message>
      <source>Bring in the templates that you have kept from other dungeons</source>
      <translation>다른 던전에서 보관해 둔 템플릿을 가져옵니다</translation>
    </message>
    <message>
      <source>Bring to Rest</source>
      <translation>내려놓기</translation>
    </message>
    <message>
      <source>Brush</source>
      <translation>브러시</translation>
    </message>
    <message>
      <source>Brush size</source>
      <translation>브러시 크기</translation>
    </message>
    <message>
      <source>Brush: Box</source>
      <translation>브러시: 상자</translation>
    </message>
    <message>
      <source>Brush: Floor</source>
      <translation>브러시: 바닥</translation>
    </message>
    <message>
      <source>Brush: Goal</source>
      <translation>브러시: 목표</translation>
    </message>
    <message>
      <source>Brush: Player</source>
      <translation>브러시: 플레이어</translation>
    </message>
    <message>
      <source>Brush: Wall</source>
      <translation>브러시: 벽</translation>
    </message>
    <message>
      <source>Build an isometric street from a kit</source>
      <translation>키트로 아이소메트릭 거리 만들기</translation>
    </message>
    <message>
      <source>Building the planet…</source>
      <translation>행성 만드는 중…</translation>
    </message>
    <message>
      <source>Built-in Tables</source>
      <translation>기본 표</translation>
    </message>
    <message>
      <source>Bus</source>
      <translation>버스</translation>
    </message>
    <message>
      <source>By its role</source>
      <translation>역할에 따름</translation>
    </message>
    <message>
      <source>By walls</source>
      <translation>벽 옆</translation>
    </message>
    <message>
      <source>Bypassed in {size}.</source>
      <translation>{size}로 우회됩니다.</translation>
    </message>
    <message>
      <source>C Temperate</source>
      <translation>C 온대</translation>
    </message>
    <message>
      <source>Can be claimed</source>
      <translation>차지할 수 있음</translation>
    </message>
    <message>
      <source>Can be walked on</source>
      <translation>위로 걸을 수 있음</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>취소</translation>
    </message>
    <message>
      <source>Candidates</source>
      <translation>후보</translation>
    </message>
    <message>
      <source>Candidates appear here as they are made.</source>
      <translation>후보가 만들어지는 대로 여기에 표시됩니다.</translation>
    </message>
    <message>
      <source>Canvas</source>
      <translation>캔버스</translation>
    </message>
    <message>
      <source>Car</source>
      <translation>자동차</translation>
    </message>
    <message>
      <source>Cave</source>
      <translation>동굴</translation>
    </message>
    <message>
      <source>Cave walls</source>
      <translation>동굴 벽</translation>
    </message>
    <message>
      <source>Cell height</source>
      <translation>셀 높이</translation>
    </message>
    <message>
      <source>Cell size</source>
      <translation>칸 크기</translation>
    </message>
    <message>
      <source>Cell size caps the depth at {depth}.</source>
      <translation>셀 크기 때문에 깊이가 {depth}단계로 제한됩니다.</translation>
    </message>
    <message>
      <source>Cell size caps the depth in places: {count} cells instead of {most}.</source>
      <translation>셀 크기 때문에 일부에서 깊이가 제한됩니다. 셀이 {most}개 대신 {count}개입니다.</translation>
    </message>
    <message>
      <source>Cell width</source>
      <translation>셀 너비</translation>
    </message>
    <message>
      <source>Cells and rooms</source>
      <translation>셀과 방</translation>
    </message>
    <message>
      <source>Central European (Windows-1250)</source>
      <translation>중앙 유럽어(Windows-1250)</translation>
    </message>
    <message>
      <source>Change encoding</source>
      <translation>인코딩 변경</translation>
    </message>
    <message>
      <source>Change materials</source>
      <translation>재질 변경</translation>
    </message>
    <message>
      <source>Change places with the floor above</source>
      <translation>위층과 자리를 바꿉니다</translation>
    </message>
    <message>
      <source>Change places with the floor below</source>
      <translation>아래층과 자리를 바꿉니다</translation>
    </message>
    <message>
      <source>Change prop</source>
      <translation>소품 바꾸기</translation>
    </message>
    <message>
      <source>Change properties</source>
      <translation>속성 변경</translation>
    </message>
    <message>
      <source>Change templates</source>
      <translation>템플릿 변경</translation>
    </message>
    <message>
      <source>Change the box, the facings or the frames of a sprite, or the boxes of several</source>
      <translation>스프라이트의 상자, 방향, 프레임을 바꾸거나 여러 스프라이트의 상자를 바꿉니다</translation>
    </message>
    <message>
      <source>Change the colour, value and cost of travel of each biome, or add your own</source>
      <translation>각 바이옴의 색, 가치, 이동 비용을 바꾸거나 직접 추가합니다</translation>
    </message>
    <message>
      <source>Change the plan</source>
      <translation>구상도 변경</translation>
    </message>
    <message>
      <source>Change the projection</source>
      <translation>투영 변경</translation>
    </message>
    <message>
      <source>Change the rules</source>
      <translation>규칙 바꾸기</translation>
    </message>
    <message>
      <source>Change theme</source>
      <translation>테마 바꾸기</translation>
    </message>
    <message>
      <source>Change tiles</source>
      <translation>타일 변경</translation>
    </message>
    <message>
      <source>Change tileset</source>
      <translation>타일셋 변경</translation>
    </message>
    <message>
      <source>Change what blocks the way</source>
      <translation>길을 막는 것 변경</translation>
    </message>
    <message>
      <source>Change {name}</source>
      <translation>{name} 변경</translation>
    </message>
    <message>
      <source>Changes</source>
      <translation>변경 내용</translation>
    </message>
    <message>
      <source>Chasm</source>
      <translation>낭떠러지</translation>
    </message>
    <message>
      <source>Check in CI…</source>
      <translation>CI에서 검사하기…</translation>
    </message>
    <message>
      <source>Check the maps of my game</source>
      <translation>내 게임의 맵 검사하기</translation>
    </message>
    <message>
      <source>Check this before saving {name}.</source>
      <translation>{name} 파일을 저장하기 전에 확인하세요.</translation>
    </message>
    <message>
      <source>Check what was read. To correct it, choose a brush and drag a rectangle. With Shift, every cell that has the same tiles follows.</source>
      <translation>읽은 결과를 확인하세요. 고치려면 브러시를 고르고 사각형을 끕니다. Shift를 누르면 타일이 같은 모든 칸에 적용됩니다.</translation>
    </message>
    <message>
      <source>Checking…</source>
      <translation>검사 중…</translation>
    </message>
    <message>
      <source>Chest</source>
      <translation>보물 상자</translation>
    </message>
    <message>
      <source>Choice</source>
      <translation>선택</translation>
    </message>
    <message>
      <source>Choices</source>
      <translation>선택지</translation>
    </message>
    <message>
      <source>Choose</source>
      <translation>선택</translation>
    </message>
    <message>
      <source>Choose Painted Maps</source>
      <translation>칠해 둔 맵 고르기</translation>
    </message>
    <message>
      <source>Choose a File…</source>
      <translation>파일 선택…</translation>
    </message>
    <message>
      <source>Choose a Folder of Pictures</source>
      <translation>그림 폴더 선택</translation>
    </message>
    <message>
      <source>Choose a Frame</source>
      <translation>프레임 선택</translation>
    </message>
    <message>
      <source>Choose a Picture</source>
      <translation>그림 선택</translation>
    </message>
    <message>
      <source>Choose a Skin</source>
      <translation>스킨 선택</translation>
    </message>
    <message>
      <source>Choose a Tileset</source>
      <translation>타일셋 선택</translation>
    </message>
    <message>
      <source>Choose a colour</source>
      <translation>색 선택</translation>
    </message>
    <message>
      <source>Choose a file</source>
      <translation>파일 선택</translation>
    </message>
    <message>
      <source>Choose a job, and open its example</source>
      <translation>할 일을 고르고 그 예제를 엽니다</translation>
    </message>
    <message>
      <source>Choose the language</source>
      <translation>언어를 선택합니다</translation>
    </message>
    <message>
      <source>Choose the parameters that give the passages and walls that the theme needs</source>
      <translation>테마에 필요한 통로와 벽이 나오는 매개변수를 고릅니다</translation>
    </message>
    <message>
      <source>Choose the window's colours</source>
      <translation>창의 색을 선택합니다</translation>
    </message>
    <message>
      <source>Choose what the brush paints</source>
      <translation>브러시로 칠할 것을 선택합니다</translation>
    </message>
    <message>
      <source>Chosen tiles</source>
      <translation>고른 타일</translation>
    </message>
    <message>
      <source>Claim free tiles beside your own, and pay the cost of travel of each. That is how you cross the sea too.</source>
      <translation>내 땅 옆의 빈 타일을 이동 비용을 내고 차지합니다. 바다도 그렇게 건넙니다.</translation>
    </message>
    <message>
      <source>Clear</source>
      <translation>지우기</translation>
    </message>
    <message>
      <source>Clear List</source>
      <translation>목록 지우기</translation>
    </message>
    <message>
      <source>Clear Owners</source>
      <translation>소유자 지우기</translation>
    </message>
    <message>
      <source>Clear owners</source>
      <translation>소유자 지우기</translation>
    </message>
    <message>
      <source>Clear squares</source>
      <translation>칸을 비웁니다</translation>
    </message>
    <message>
      <source>Click a room or a thing with the Pointer to name it, pin it or lock it.</source>
      <translation>포인터로 방이나 요소를 클릭하면 이름을 붙이거나 고정하거나 잠글 수 있습니다.</translation>
    </message>
    <message>
      <source>Click a square that a box must pass, or a box that must leave its goal; drag a box to its goal, or a goal to one that is filled later</source>
      <translation>상자가 지나야 할 칸이나 목표를 떠나야 할 상자를 클릭하세요. 상자를 그 목표로, 또는 목표를 나중에 채울 목표로 끄세요</translation>
    </message>
    <message>
      <source>Click a tile, or type its id, to see all about it.</source>
      <translation>타일을 클릭하거나 ID를 입력하면 자세한 정보가 표시됩니다.</translation>
    </message>
    <message>
      <source>Click a tile.</source>
      <translation>타일을 클릭하세요.</translation>
    </message>
    <message>
      <source>Click an object to move, resize, name or recolour it.</source>
      <translation>개체를 클릭하면 위치, 크기, 이름, 색을 바꿀 수 있습니다.</translation>
    </message>
    <message>
      <source>Click an object, then each point of its path. Drag a point to move it, with Shift to lift it. The right button removes it.</source>
      <translation>개체를 클릭한 뒤 경로의 점을 차례로 클릭하세요. 점을 드래그하면 이동하고 Shift를 함께 누르면 높이가 바뀝니다. 오른쪽 버튼은 점을 제거합니다.</translation>
    </message>
    <message>
      <source>Click one door, and the rules learn all that are like it</source>
      <translation>문 하나를 클릭하면 규칙이 같은 종류의 문을 모두 익힙니다</translation>
    </message>
    <message>
      <source>Click one to take it.</source>
      <translation>클릭하면 적용됩니다.</translation>
    </message>
    <message>
      <source>Click one to take it. Still looking…</source>
      <translation>클릭하면 적용됩니다. 계속 찾는 중…</translation>
    </message>
    <message>
      <source>Click one wall, and the rules learn all that are like it</source>
      <translation>벽 하나를 클릭하면 규칙이 같은 종류의 벽을 모두 익힙니다</translation>
    </message>
    <message>
      <source>Click or drag over objects to remove them.</source>
      <translation>개체를 클릭하거나 그 위로 드래그하면 제거됩니다.</translation>
    </message>
    <message>
      <source>Click or drag over the squares that suggestions must leave alone</source>
      <translation>제안이 건드리면 안 되는 칸을 클릭하거나 드래그하세요</translation>
    </message>
    <message>
      <source>Click the cell where play starts</source>
      <translation>플레이가 시작되는 칸을 클릭하세요</translation>
    </message>
    <message>
      <source>Click the sprite's first frame.</source>
      <translation>스프라이트의 첫 프레임을 클릭하세요.</translation>
    </message>
    <message>
      <source>Click the table button to add one.</source>
      <translation>표 버튼을 눌러 추가하세요.</translation>
    </message>
    <message>
      <source>Click the top left tile of a block of {width}×{height}. Or pick a case below, and then its tile.</source>
      <translation>{width}×{height} 블록의 왼쪽 위 타일을 클릭하세요. 아래에서 경우를 고른 다음 그 타일을 클릭해도 됩니다.</translation>
    </message>
    <message>
      <source>Click the wall where a corridor may come in. With no doorway, it may anywhere.</source>
      <translation>복도가 들어올 수 있는 벽을 클릭하세요. 출입구가 없으면 어디로든 들어옵니다.</translation>
    </message>
    <message>
      <source>Click tiles to add them, and again to take them out.</source>
      <translation>타일을 클릭하면 추가되고 다시 클릭하면 빠집니다.</translation>
    </message>
    <message>
      <source>Click to paint a biome on all the tiles of one biome that hang together</source>
      <translation>클릭하면 이어져 있는 같은 바이옴의 타일을 모두 칠합니다</translation>
    </message>
    <message>
      <source>Click to place, or drag to lay a row. The right button erases.</source>
      <translation>클릭하면 놓고, 드래그하면 한 줄로 놓습니다. 오른쪽 버튼은 지웁니다.</translation>
    </message>
    <message>
      <source>Click to put a place on a tile, which can have a name, a type and fields</source>
      <translation>타일을 클릭해 이름, 유형, 필드를 가질 수 있는 장소를 놓습니다</translation>
    </message>
    <message>
      <source>Click to put the chosen player's start on a tile, and pin it there</source>
      <translation>클릭하여 선택한 플레이어의 시작 위치를 타일에 놓고 고정합니다</translation>
    </message>
    <message>
      <source>Click to take this seed. Hand work stays.</source>
      <translation>클릭하면 이 시드를 사용합니다. 직접 편집한 내용은 유지됩니다.</translation>
    </message>
    <message>
      <source>Click two places, to see the way between them</source>
      <translation>두 곳을 클릭하면 그 사이의 길을 보여 줍니다</translation>
    </message>
    <message>
      <source>Cliff colour</source>
      <translation>절벽 색</translation>
    </message>
    <message>
      <source>Climate</source>
      <translation>기후</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>닫기</translation>
    </message>
    <message>
      <source>Close Suggestions</source>
      <translation>제안 닫기</translation>
    </message>
    <message>
      <source>Close Tab</source>
      <translation>탭 닫기</translation>
    </message>
    <message>
      <source>Close the document</source>
      <translation>문서를 닫습니다</translation>
    </message>
    <message>
      <source>Close the window; its tabs come back at the next start</source>
      <translation>창을 닫습니다. 열려 있던 탭은 다음에 시작할 때 복원됩니다</translation>
    </message>
    <message>
      <source>Closing</source>
      <translation>닫는 중</translation>
    </message>
    <message>
      <source>Coffin</source>
      <translation>관</translation>
    </message>
    <message>
      <source>Coins</source>
      <translation>동전</translation>
    </message>
    <message>
      <source>Coldest must not be above Warmest, nor Driest above Wettest</source>
      <translation>최저 기온은 최고 기온보다, 최소 강수량은 최대 강수량보다 클 수 없습니다</translation>
    </message>
    <message>
      <source>Coldest, °C</source>
      <translation>최저 기온, °C</translation>
    </message>
    <message>
      <source>Collection</source>
      <translation>모음집</translation>
    </message>
    <message>
      <source>Colour</source>
      <translation>색</translation>
    </message>
    <message>
      <source>Colour By</source>
      <translation>색 기준</translation>
    </message>
    <message>
      <source>Colour by</source>
      <translation>색 기준</translation>
    </message>
    <message>
      <source>Column</source>
      <translation>기둥</translation>
    </message>
    <message>
      <source>Columns</source>
      <translation>열</translation>
    </message>
    <message>
      <source>Command</source>
      <translation>명령</translation>
    </message>
    <message>
      <source>Commands</source>
      <translation>명령</translation>
    </message>
    <message>
      <source>Compare the Two Orders</source>
      <translation>두 순서 비교</translation>
    </message>
    <message>
      <source>Compare the orders on opening</source>
      <translation>열 때 순서 비교</translation>
    </message>
    <message>
      <source>Connect It</source>
      <translation>연결하기</translation>
    </message>
    <message>
      <source>Contents</source>
      <translation>내용물</translation>
    </message>
    <message>
      <source>Continents</source>
      <translation>대륙</translation>
    </message>
    <message>
      <source>Copied the level</source>
      <translation>레벨을 복사했습니다</translation>
    </message>
    <message>
      <source>Copied the level and its solution</source>
      <translation>레벨과 풀이를 복사했습니다</translation>
    </message>
    <message>
      <source>Copied {count} levels</source>
      <translation>레벨 {count}개를 복사했습니다</translation>
    </message>
    <message>
      <source>Copied {moves} as LURD.</source>
      <translation>{moves}를 LURD로 복사했습니다.</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>복사</translation>
    </message>
    <message>
      <source>Copy Game</source>
      <translation>게임 복사</translation>
    </message>
    <message>
      <source>Copy Moves</source>
      <translation>수순 복사</translation>
    </message>
    <message>
      <source>Copy Solution</source>
      <translation>풀이 복사</translation>
    </message>
    <message>
      <source>Copy as a New Scene</source>
      <translation>새 장면으로 복사</translation>
    </message>
    <message>
      <source>Copy for a Forum</source>
      <translation>게시판용으로 복사</translation>
    </message>
    <message>
      <source>Copy the board, title, author and best solution as text that pastes back whole</source>
      <translation>판, 제목, 만든 이, 최선의 풀이를 그대로 다시 붙여 넣을 수 있는 텍스트로 복사합니다</translation>
    </message>
    <message>
      <source>Copy the moves as LURD</source>
      <translation>수순을 LURD로 복사</translation>
    </message>
    <message>
      <source>Copy the moves so far as LURD text; Paste plays such text</source>
      <translation>지금까지의 수순을 LURD 텍스트로 복사합니다. 이 텍스트를 붙여 넣으면 재생됩니다</translation>
    </message>
    <message>
      <source>Copy the selected moves as LURD text</source>
      <translation>선택한 수순을 LURD 텍스트로 복사합니다</translation>
    </message>
    <message>
      <source>Copy the selection to the clipboard</source>
      <translation>선택 항목을 클립보드에 복사합니다</translation>
    </message>
    <message>
      <source>Copying</source>
      <translation>복사하는 중</translation>
    </message>
    <message>
      <source>Corners: 16 tiles</source>
      <translation>모서리: 16타일</translation>
    </message>
    <message>
      <source>Corners: 16 tiles in binary order</source>
      <translation>모서리: 16타일(이진 순서)</translation>
    </message>
    <message>
      <source>Correct what its samples were read as, or which tiles are assigned</source>
      <translation>견본을 읽은 결과나 지정한 타일을 고칩니다</translation>
    </message>
    <message>
      <source>Corridor</source>
      <translation>복도</translation>
    </message>
    <message>
      <source>Corridor width</source>
      <translation>복도 너비</translation>
    </message>
    <message>
      <source>Corridor, id {id}</source>
      <translation>복도, ID {id}</translation>
    </message>
    <message>
      <source>Corridors</source>
      <translation>복도</translation>
    </message>
    <message>
      <source>Cost</source>
      <translation>비용</translation>
    </message>
    <message>
      <source>Cost of travel</source>
      <translation>이동 비용</translation>
    </message>
    <message>
      <source>Count All Solutions as My Own</source>
      <translation>모든 풀이를 내 것으로 인정</translation>
    </message>
    <message>
      <source>Count as My Own</source>
      <translation>내 것으로 인정</translation>
    </message>
    <message>
      <source>Count every solution that this collection holds as a win of yours</source>
      <translation>이 모음집에 든 모든 풀이를 내가 푼 것으로 칩니다</translation>
    </message>
    <message>
      <source>Count the selected solutions as wins of yours</source>
      <translation>선택한 풀이를 내가 푼 것으로 칩니다</translation>
    </message>
    <message>
      <source>Counted from its foot. The player walks behind the others</source>
      <translation>아래에서부터 셉니다. 나머지 줄은 플레이어가 그 뒤로 지나갑니다</translation>
    </message>
    <message>
      <source>Crate</source>
      <translation>상자</translation>
    </message>
    <message>
      <source>Created</source>
      <translation>문서 만들기</translation>
    </message>
    <message>
      <source>Credits, terms and the like</source>
      <translation>크레딧, 이용 조건 등</translation>
    </message>
    <message>
      <source>Critical path</source>
      <translation>필수 경로</translation>
    </message>
    <message>
      <source>Crop to</source>
      <translation>이만큼만 남기기</translation>
    </message>
    <message>
      <source>Crossed with</source>
      <translation>건너는 아이템</translation>
    </message>
    <message>
      <source>Crossroads</source>
      <translation>교차로</translation>
    </message>
    <message>
      <source>Crypt walls</source>
      <translation>지하 묘지 벽</translation>
    </message>
    <message>
      <source>Crystal</source>
      <translation>수정</translation>
    </message>
    <message>
      <source>Cut</source>
      <translation>잘라내기</translation>
    </message>
    <message>
      <source>Cut Away Less</source>
      <translation>덜 잘라 보기</translation>
    </message>
    <message>
      <source>Cut Away More</source>
      <translation>더 잘라 보기</translation>
    </message>
    <message>
      <source>Cut a Prop</source>
      <translation>소품 잘라 내기</translation>
    </message>
    <message>
      <source>Cut a Prop…</source>
      <translation>소품 잘라 내기…</translation>
    </message>
    <message>
      <source>Cut a bed for it</source>
      <translation>강바닥 파기</translation>
    </message>
    <message>
      <source>Cut away from height {height:g}</source>
      <translation>높이 {height:g}부터 잘라 냄</translation>
    </message>
    <message>
      <source>Cut into Frames…</source>
      <translation>프레임으로 자르기…</translation>
    </message>
    <message>
      <source>Cut prop</source>
      <translation>소품 잘라내기</translation>
    </message>
    <message>
      <source>Cut round the net and its tabs, and fold along the sides of every triangle. Glue each tab under the edge that has its number.</source>
      <translation>전개도와 풀칠 날개를 따라 자르고 모든 삼각형의 변을 접으세요. 각 날개를 같은 번호의 모서리 밑에 붙이세요.</translation>
    </message>
    <message>
      <source>Cut the Sheet</source>
      <translation>시트 자르기</translation>
    </message>
    <message>
      <source>Cutaway</source>
      <translation>단면 보기</translation>
    </message>
    <message>
      <source>Cyrillic (KOI8-R)</source>
      <translation>키릴 문자(KOI8-R)</translation>
    </message>
    <message>
      <source>Cyrillic (Windows-1251)</source>
      <translation>키릴 문자(Windows-1251)</translation>
    </message>
    <message>
      <source>D Continental</source>
      <translation>D 냉대</translation>
    </message>
    <message>
      <source>Danger</source>
      <translation>위험</translation>
    </message>
    <message>
      <source>Dark Theme</source>
      <translation>어두운 테마</translation>
    </message>
    <message>
      <source>Dead Squares</source>
      <translation>죽은 칸</translation>
    </message>
    <message>
      <source>Dead end: a key used up here can put the goal out of reach</source>
      <translation>진행 불가: 여기서 열쇠를 써 버리면 목표에 닿지 못할 수 있습니다</translation>
    </message>
    <message>
      <source>Dead end: after this, the goal can be out of reach: {thing}</source>
      <translation>진행 불가: 이곳을 지나면 목표에 닿지 못할 수 있음: {thing}</translation>
    </message>
    <message>
      <source>Dead ends</source>
      <translation>막다른 곳</translation>
    </message>
    <message>
      <source>Dead ends %</source>
      <translation>막다른 길 %</translation>
    </message>
    <message>
      <source>Dead ends were not all checked: the keys can be used in too many orders</source>
      <translation>열쇠를 쓰는 순서가 너무 많아 막다른 상황을 모두 검사하지는 못했습니다</translation>
    </message>
    <message>
      <source>Deadlock: the crossed boxes cannot reach a goal</source>
      <translation>교착: ×표 상자는 목표에 갈 수 없습니다</translation>
    </message>
    <message>
      <source>Deadlock: the crossed boxes cannot reach a goal.</source>
      <translation>교착: X 표시된 상자는 목표에 닿을 수 없습니다.</translation>
    </message>
    <message>
      <source>Decoration</source>
      <translation>장식</translation>
    </message>
    <message>
      <source>Deep water</source>
      <translation>깊은 물</translation>
    </message>
    <message>
      <source>Deeper Warnings</source>
      <translation>심층 경고</translation>
    </message>
    <message>
      <source>Deeper search of “{name}”: {what}</source>
      <translation>“{name}” 심층 탐색: {what}</translation>
    </message>
    <message>
      <source>Deepest</source>
      <translation>최저</translation>
    </message>
    <message>
      <source>Default</source>
      <translation>기본값</translation>
    </message>
    <message>
      <source>Define Terrains…</source>
      <translation>지형 정의…</translation>
    </message>
    <message>
      <source>Define Types…</source>
      <translation>유형 정의…</translation>
    </message>
    <message>
      <source>Define named regions to paint</source>
      <translation>칠할 지역과 그 이름을 정의합니다</translation>
    </message>
    <message>
      <source>Define resources, and the rules that scatter them</source>
      <translation>자원과 자원을 흩뿌리는 규칙을 정의합니다</translation>
    </message>
    <message>
      <source>Define terrains</source>
      <translation>지형 정의</translation>
    </message>
    <message>
      <source>Define types</source>
      <translation>유형 정의</translation>
    </message>
    <message>
      <source>Define your own types of level, each with fields that its levels then have</source>
      <translation>레벨 유형과 그 유형의 레벨이 가질 필드를 직접 정의합니다</translation>
    </message>
    <message>
      <source>Define your own types of object, with typed fields</source>
      <translation>필드가 있는 나만의 개체 유형을 정의합니다</translation>
    </message>
    <message>
      <source>Define your own types of place, each with typed fields</source>
      <translation>필드가 있는 장소 유형을 직접 정의합니다</translation>
    </message>
    <message>
      <source>Define your own types of thing, with a colour or a sprite and fields</source>
      <translation>색이나 스프라이트, 필드를 지정해 요소 유형을 직접 정의합니다</translation>
    </message>
    <message>
      <source>Definitions</source>
      <translation>정의</translation>
    </message>
    <message>
      <source>Degrees Celsius added everywhere</source>
      <translation>모든 곳에 더하는 섭씨 온도</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>삭제</translation>
    </message>
    <message>
      <source>Delete Floor</source>
      <translation>층 삭제</translation>
    </message>
    <message>
      <source>Delete Level</source>
      <translation>레벨 삭제</translation>
    </message>
    <message>
      <source>Delete Position…</source>
      <translation>국면 삭제…</translation>
    </message>
    <message>
      <source>Delete Solution</source>
      <translation>풀이 삭제</translation>
    </message>
    <message>
      <source>Delete floor</source>
      <translation>층 삭제</translation>
    </message>
    <message>
      <source>Delete level</source>
      <translation>레벨 삭제</translation>
    </message>
    <message>
      <source>Delete solution</source>
      <translation>풀이 삭제</translation>
    </message>
    <message>
      <source>Delete these moves</source>
      <translation>이 수순 삭제</translation>
    </message>
    <message>
      <source>Delete what is outside</source>
      <translation>밖에 있는 개체 삭제</translation>
    </message>
    <message>
      <source>Delete {count} levels</source>
      <translation>레벨 {count}개 삭제</translation>
    </message>
    <message>
      <source>Delete “{name}”?</source>
      <translation>“{name}”을(를) 삭제하시겠습니까?</translation>
    </message>
    <message>
      <source>Deleted, id {id}</source>
      <translation>삭제됨, ID {id}</translation>
    </message>
    <message>
      <source>Depth</source>
      <translation>깊이</translation>
    </message>
    <message>
      <source>Describe floor</source>
      <translation>층 설명 변경</translation>
    </message>
    <message>
      <source>Desert</source>
      <translation>사막</translation>
    </message>
    <message>
      <source>Different cells: {count}. Props: {props}</source>
      <translation>서로 다른 칸: {count}. 소품: {props}</translation>
    </message>
    <message>
      <source>Difficulty</source>
      <translation>난이도</translation>
    </message>
    <message>
      <source>Difficulty of each level</source>
      <translation>레벨별 난이도</translation>
    </message>
    <message>
      <source>Difficulty {value}</source>
      <translation>난이도 {value}</translation>
    </message>
    <message>
      <source>Difficulty {value} ({gain:+})</source>
      <translation>난이도 {value} ({gain:+})</translation>
    </message>
    <message>
      <source>Difficulty: the estimated percentage of plays that fail, from 0 for a level that everyone solves to 100 for one that nobody does.</source>
      <translation>난이도: 실패할 것으로 추정되는 플레이의 비율입니다. 누구나 푸는 레벨은 0, 아무도 못 푸는 레벨은 100입니다.</translation>
    </message>
    <message>
      <source>Dig the selected tiles afresh with any generator, and leave the rest</source>
      <translation>선택한 타일만 원하는 생성기로 새로 파고 나머지는 그대로 둡니다</translation>
    </message>
    <message>
      <source>Discard</source>
      <translation>버리기</translation>
    </message>
    <message>
      <source>Discard Hand Work</source>
      <translation>직접 편집한 내용 버리기</translation>
    </message>
    <message>
      <source>Discard hand work</source>
      <translation>직접 편집한 내용 버리기</translation>
    </message>
    <message>
      <source>Distance</source>
      <translation>거리</translation>
    </message>
    <message>
      <source>Divide</source>
      <translation>나누기</translation>
    </message>
    <message>
      <source>Divide Land</source>
      <translation>육지 나누기</translation>
    </message>
    <message>
      <source>Divide Land…</source>
      <translation>육지 나누기…</translation>
    </message>
    <message>
      <source>Divide land</source>
      <translation>육지 나누기</translation>
    </message>
    <message>
      <source>Divide the land again</source>
      <translation>땅 다시 나누기</translation>
    </message>
    <message>
      <source>Do not see it</source>
      <translation>볼 수 없음</translation>
    </message>
    <message>
      <source>Docks</source>
      <translation>도크</translation>
    </message>
    <message>
      <source>Door</source>
      <translation>문</translation>
    </message>
    <message>
      <source>Doors</source>
      <translation>문</translation>
    </message>
    <message>
      <source>Doors of these types are not known, and become plain doors: {names}</source>
      <translation>다음 종류의 문은 알 수 없어 보통 문이 됩니다: {names}</translation>
    </message>
    <message>
      <source>Doorways</source>
      <translation>출입구</translation>
    </message>
    <message>
      <source>Double the speed of the replay</source>
      <translation>재생 속도를 두 배로 높입니다</translation>
    </message>
    <message>
      <source>Double-click an attempt to replay it.</source>
      <translation>시도를 두 번 클릭하면 다시 볼 수 있습니다.</translation>
    </message>
    <message>
      <source>Double-click to name a floor</source>
      <translation>두 번 클릭하면 층 이름을 지을 수 있습니다</translation>
    </message>
    <message>
      <source>Down</source>
      <translation>아래</translation>
    </message>
    <message>
      <source>Down, with no way back</source>
      <translation>아래로, 돌아올 수 없음</translation>
    </message>
    <message>
      <source>Drag a box, a goal or the player; a drag from any other square selects</source>
      <translation>상자, 목표 또는 플레이어를 끌어 옮깁니다. 다른 칸에서 끌면 영역을 선택합니다</translation>
    </message>
    <message>
      <source>Drag a rectangle to lower it, with Shift freehand. The right button raises it.</source>
      <translation>사각형을 끌어 낮춥니다. Shift를 누르면 자유롭게 그립니다. 오른쪽 버튼은 높입니다.</translation>
    </message>
    <message>
      <source>Drag a rectangle to raise it, with Shift freehand. The right button lowers it.</source>
      <translation>사각형을 끌어 올립니다. Shift를 누르면 자유롭게 그립니다. 오른쪽 버튼은 내립니다.</translation>
    </message>
    <message>
      <source>Drag a room of walls, or a patch of anything else; Shift swaps the two</source>
      <translation>벽은 테두리만, 나머지는 속까지 채워 그립니다. Shift를 누르면 반대가 됩니다</translation>
    </message>
    <message>
      <source>Drag a straight line</source>
      <translation>드래그하여 직선을 그립니다</translation>
    </message>
    <message>
      <source>Drag along a river's course; from its lower end the water finds its own way</source>
      <translation>강의 물길을 따라 드래그합니다. 낮은 쪽 끝부터는 물이 스스로 길을 찾습니다</translation>
    </message>
    <message>
      <source>Drag an L between two points; Shift bends it the other way</source>
      <translation>두 점 사이를 L자로 잇습니다. Shift를 누르면 반대로 꺾입니다</translation>
    </message>
    <message>
      <source>Drag from a tile to give others its height. The right button flattens to 0.</source>
      <translation>타일에서 끌기 시작하면 다른 타일이 그 높이가 됩니다. 오른쪽 버튼은 높이를 0으로 만듭니다.</translation>
    </message>
    <message>
      <source>Drag from low ground to high ground. The right button takes ramps away.</source>
      <translation>낮은 곳에서 높은 곳으로 끄세요. 오른쪽 버튼은 경사로를 없앱니다.</translation>
    </message>
    <message>
      <source>Drag out a new room</source>
      <translation>드래그하여 새 방을 만듭니다</translation>
    </message>
    <message>
      <source>Drag outwards from a tile to select the rings round it, to copy or delete</source>
      <translation>타일에서 바깥쪽으로 끌어, 복사하거나 삭제할 둘레의 타일을 선택합니다</translation>
    </message>
    <message>
      <source>Drag round the tiles of the prop. The red ones block the way.</source>
      <translation>소품의 타일을 끌어서 고르세요. 빨간 타일은 길을 막습니다.</translation>
    </message>
    <message>
      <source>Drag the dot on a room to another room for a way, or into the open for a new room.</source>
      <translation>방의 점을 다른 방으로 끌면 길이, 빈 곳으로 끌면 새 방이 생깁니다.</translation>
    </message>
    <message>
      <source>Drag to add tiles to a named region; the right button turns the planet</source>
      <translation>드래그하여 타일을 지역에 추가합니다. 오른쪽 버튼은 행성을 돌립니다</translation>
    </message>
    <message>
      <source>Drag to even out the heights; the coast stays where it is</source>
      <translation>끌어서 높이를 부드럽게 합니다. 해안선은 그대로입니다</translation>
    </message>
    <message>
      <source>Drag to give land to a player; the right button turns the planet</source>
      <translation>드래그하여 플레이어에게 땅을 줍니다. 오른쪽 버튼은 행성을 돌립니다</translation>
    </message>
    <message>
      <source>Drag to give tiles the height of the one where you began</source>
      <translation>끌어서 타일을 시작한 타일의 높이로 맞춥니다</translation>
    </message>
    <message>
      <source>Drag to lower tiles by one terrace; the right button turns the planet</source>
      <translation>드래그하여 타일을 한 단 내립니다. 오른쪽 버튼은 행성을 돌립니다</translation>
    </message>
    <message>
      <source>Drag to move, or drag a handle to resize. Shift adds; Ctrl ignores grid and groups.</source>
      <translation>끌어서 옮기고, 핸들을 끌어 크기를 바꿉니다. Shift는 선택에 추가, Ctrl은 격자와 그룹을 무시합니다.</translation>
    </message>
    <message>
      <source>Drag to paint a biome, which can move a coast; the right button turns the planet</source>
      <translation>드래그하여 바이옴을 칠합니다. 해안선이 바뀔 수 있습니다. 오른쪽 버튼은 행성을 돌립니다</translation>
    </message>
    <message>
      <source>Drag to put a resource on tiles, or to take one away</source>
      <translation>드래그하여 타일에 자원을 놓거나 없앱니다</translation>
    </message>
    <message>
      <source>Drag to put tiles back as they were generated; the right button turns the planet</source>
      <translation>드래그하여 타일을 생성된 상태로 되돌립니다. 오른쪽 버튼은 행성을 돌립니다</translation>
    </message>
    <message>
      <source>Drag to raise tiles by one terrace; the right button turns the planet</source>
      <translation>드래그하여 타일을 한 단 올립니다. 오른쪽 버튼은 행성을 돌립니다</translation>
    </message>
    <message>
      <source>Drag to select, then drag to move</source>
      <translation>드래그하여 선택한 뒤 다시 드래그하여 옮깁니다</translation>
    </message>
    <message>
      <source>Drag to turn, click to select a tile, Shift-click to measure a path from it</source>
      <translation>드래그로 회전하고, 클릭으로 타일을 선택하고, Shift+클릭으로 그 타일에서의 경로를 잽니다</translation>
    </message>
    <message>
      <source>Drag turns, click selects.</source>
      <translation>드래그로 회전, 클릭으로 선택.</translation>
    </message>
    <message>
      <source>Draw</source>
      <translation>그리기</translation>
    </message>
    <message>
      <source>Draw Corridor</source>
      <translation>복도 그리기</translation>
    </message>
    <message>
      <source>Draw Path</source>
      <translation>경로 그리기</translation>
    </message>
    <message>
      <source>Draw River</source>
      <translation>강 그리기</translation>
    </message>
    <message>
      <source>Draw an arrow for each door</source>
      <translation>문마다 화살표를 그립니다</translation>
    </message>
    <message>
      <source>Draw by x + y, as most engines do, and outline what that gets wrong</source>
      <translation>대부분의 엔진처럼 x + y 순서로 그리고, 잘못 그려진 곳을 표시합니다</translation>
    </message>
    <message>
      <source>Draw corridor</source>
      <translation>복도 그리기</translation>
    </message>
    <message>
      <source>Draw doors, chests and all other things</source>
      <translation>문, 상자 등 모든 사물을 그립니다</translation>
    </message>
    <message>
      <source>Draw lines between the cells</source>
      <translation>칸 사이에 선을 표시합니다</translation>
    </message>
    <message>
      <source>Draw lines between the tiles</source>
      <translation>타일 사이에 선을 표시합니다</translation>
    </message>
    <message>
      <source>Draw rooms, locks and keys. Dress it in your style, edit it in Tiled and play it in an engine.</source>
      <translation>방, 자물쇠, 열쇠를 그립니다. 내 스타일로 꾸미고 Tiled에서 고쳐 엔진에서 플레이합니다.</translation>
    </message>
    <message>
      <source>Draw round a room of any shape; start in a room to add to it or take from it</source>
      <translation>원하는 모양으로 방의 둘레를 그립니다. 방 안에서 시작하면 그 방을 넓히거나 줄입니다</translation>
    </message>
    <message>
      <source>Draw round each player's land and each region</source>
      <translation>각 플레이어의 땅과 각 지역의 둘레를 그립니다</translation>
    </message>
    <message>
      <source>Draw the dungeon with the tiles of any picture, or of a tileset of Tiled</source>
      <translation>원하는 그림이나 Tiled 타일셋의 타일로 던전을 그립니다</translation>
    </message>
    <message>
      <source>Draw the glow of the torches</source>
      <translation>횃불의 빛을 그립니다</translation>
    </message>
    <message>
      <source>Draw the map with a PNG that has the template's layout</source>
      <translation>템플릿과 배치가 같은 PNG로 맵을 그립니다</translation>
    </message>
    <message>
      <source>Draw the rooms and ways that the dungeon should have</source>
      <translation>던전에 있어야 할 방과 길을 그립니다</translation>
    </message>
    <message>
      <source>Draw them over the tiles</source>
      <translation>타일 위에 그립니다</translation>
    </message>
    <message>
      <source>Draw what is outside the box</source>
      <translation>경계 상자 밖도 그리기</translation>
    </message>
    <message>
      <source>Draw-Order Numbers</source>
      <translation>그리기 순서 번호</translation>
    </message>
    <message>
      <source>Drawing</source>
      <translation>그리기</translation>
    </message>
    <message>
      <source>Drawing the maps</source>
      <translation>맵을 그리는 중</translation>
    </message>
    <message>
      <source>Drawing the pages…</source>
      <translation>페이지를 그리는 중…</translation>
    </message>
    <message>
      <source>Drawing the planet</source>
      <translation>행성 그리는 중</translation>
    </message>
    <message>
      <source>Drawn Map</source>
      <translation>손그림 지도</translation>
    </message>
    <message>
      <source>Drawn in ink</source>
      <translation>잉크 그림</translation>
    </message>
    <message>
      <source>Drawn like</source>
      <translation>그림 모양</translation>
    </message>
    <message>
      <source>Dress by</source>
      <translation>입히는 기준</translation>
    </message>
    <message>
      <source>Dress the dungeon in a theme that was saved</source>
      <translation>저장해 둔 테마를 던전에 입힙니다</translation>
    </message>
    <message>
      <source>Dress the dungeon like maps that you painted in Tiled or LDtk</source>
      <translation>Tiled나 LDtk에서 칠한 맵처럼 던전을 꾸밉니다</translation>
    </message>
    <message>
      <source>Driest, mm</source>
      <translation>최소 강수량, mm</translation>
    </message>
    <message>
      <source>Dunes</source>
      <translation>모래 언덕</translation>
    </message>
    <message>
      <source>Dungeon</source>
      <translation>던전</translation>
    </message>
    <message>
      <source>Duplicate</source>
      <translation>복제</translation>
    </message>
    <message>
      <source>Duplicate Floor</source>
      <translation>층 복제</translation>
    </message>
    <message>
      <source>Duplicate floor</source>
      <translation>층 복제</translation>
    </message>
    <message>
      <source>Duplicate level</source>
      <translation>레벨 복제</translation>
    </message>
    <message>
      <source>E Polar</source>
      <translation>E 한대</translation>
    </message>
    <message>
      <source>Each facing is a column</source>
      <translation>방향이 열로 배치됨</translation>
    </message>
    <message>
      <source>Each floor on one page, or also over many sheets to play on</source>
      <translation>층마다 한 쪽에 담거나, 위에서 놀 수 있게 여러 장으로도 나눕니다</translation>
    </message>
    <message>
      <source>Each row is a player. The figure under a column is its largest amount divided by its smallest, so ×1.00 is even.</source>
      <translation>한 줄이 플레이어 한 명입니다. 열 아래의 숫자는 가장 큰 값을 가장 작은 값으로 나눈 것으로, ×1.00이면 공평합니다.</translation>
    </message>
    <message>
      <source>Each row of the sheet looks one way, and its frames play in turn</source>
      <translation>시트의 각 행이 한 방향을 보고, 그 프레임이 차례로 재생됩니다</translation>
    </message>
    <message>
      <source>Each turn brings {count} coin. What you do not spend, you keep.</source>
      <translation>차례마다 동전 {count}개를 받습니다. 쓰지 않은 동전은 남습니다.</translation>
    </message>
    <message>
      <source>Each turn brings {count} coins. What you do not spend, you keep.</source>
      <translation>차례마다 동전 {count}개를 받습니다. 쓰지 않은 동전은 남습니다.</translation>
    </message>
    <message>
      <source>Easier</source>
      <translation>더 쉽게</translation>
    </message>
    <message>
      <source>East</source>
      <translation>동쪽</translation>
    </message>
    <message>
      <source>Edges: 16 tiles</source>
      <translation>가장자리: 16타일</translation>
    </message>
    <message>
      <source>Edges: 16 tiles in binary order</source>
      <translation>가장자리: 16타일(이진 순서)</translation>
    </message>
    <message>
      <source>Edges: 47 tiles</source>
      <translation>가장자리: 47타일</translation>
    </message>
    <message>
      <source>Edges: 47 tiles in binary order</source>
      <translation>가장자리: 47타일(이진 순서)</translation>
    </message>
    <message>
      <source>Edges: a box of 9 tiles</source>
      <translation>가장자리: 9타일 상자</translation>
    </message>
    <message>
      <source>Edit Sprite</source>
      <translation>스프라이트 편집</translation>
    </message>
    <message>
      <source>Edit Sprites</source>
      <translation>여러 스프라이트 편집</translation>
    </message>
    <message>
      <source>Edit Sprite…</source>
      <translation>스프라이트 편집…</translation>
    </message>
    <message>
      <source>Edit the Plan</source>
      <translation>구상도 편집</translation>
    </message>
    <message>
      <source>Edit the Theme…</source>
      <translation>테마 편집…</translation>
    </message>
    <message>
      <source>Edit the table</source>
      <translation>표 편집</translation>
    </message>
    <message>
      <source>Edit theme</source>
      <translation>테마 편집</translation>
    </message>
    <message>
      <source>Edit, load or save the tables that rooms are stocked from</source>
      <translation>방을 채울 때 쓰는 표를 편집하거나 불러오거나 저장합니다</translation>
    </message>
    <message>
      <source>Empty hands</source>
      <translation>빈손</translation>
    </message>
    <message>
      <source>Encoding</source>
      <translation>인코딩</translation>
    </message>
    <message>
      <source>End Turn</source>
      <translation>차례 넘기기</translation>
    </message>
    <message>
      <source>End in This Room</source>
      <translation>이 방에서 끝</translation>
    </message>
    <message>
      <source>End the Deeper Search</source>
      <translation>심층 탐색 끝내기</translation>
    </message>
    <message>
      <source>Engine</source>
      <translation>엔진</translation>
    </message>
    <message>
      <source>Entrance</source>
      <translation>입구</translation>
    </message>
    <message>
      <source>Erase</source>
      <translation>지우기</translation>
    </message>
    <message>
      <source>Estimate the difficulty of every level</source>
      <translation>모든 레벨의 난이도를 추정합니다</translation>
    </message>
    <message>
      <source>Every 3 seconds the usual x + y order is shown for comparison, with its
mistakes outlined. Nothing is broken. The View menu switches this off.</source>
      <translation>비교를 위해 3초마다 흔히 쓰는 x + y 순서와 그 잘못을 보여 줍니다.
고장이 아닙니다. 보기 메뉴에서 끌 수 있습니다.</translation>
    </message>
    <message>
      <source>Every box starts on a goal. A win needs a push, and any push loses.</source>
      <translation>모든 상자가 목표 위에서 시작합니다. 이기려면 한 번은 밀어야 하는데, 어떻게 밀어도 풀 수 없게 됩니다.</translation>
    </message>
    <message>
      <source>Every start needs it</source>
      <translation>모든 시작 위치에 필요</translation>
    </message>
    <message>
      <source>Everything in this level matters.</source>
      <translation>이 레벨에는 뺄 것이 없습니다.</translation>
    </message>
    <message>
      <source>Everywhere</source>
      <translation>공통</translation>
    </message>
    <message>
      <source>Exact order</source>
      <translation>정확한 순서</translation>
    </message>
    <message>
      <source>Examples</source>
      <translation>예제</translation>
    </message>
    <message>
      <source>Except: {what}</source>
      <translation>제외: {what}</translation>
    </message>
    <message>
      <source>Exclude tiles</source>
      <translation>타일 제외</translation>
    </message>
    <message>
      <source>Exits</source>
      <translation>출구</translation>
    </message>
    <message>
      <source>Explorer bot</source>
      <translation>탐험가 봇</translation>
    </message>
    <message>
      <source>Export</source>
      <translation>내보내기</translation>
    </message>
    <message>
      <source>Export Again</source>
      <translation>다시 내보내기</translation>
    </message>
    <message>
      <source>Export As…</source>
      <translation>다른 이름으로 내보내기…</translation>
    </message>
    <message>
      <source>Export My Solutions</source>
      <translation>내 풀이 내보내기</translation>
    </message>
    <message>
      <source>Export My Solutions…</source>
      <translation>내 풀이 내보내기…</translation>
    </message>
    <message>
      <source>Export Template…</source>
      <translation>템플릿 내보내기…</translation>
    </message>
    <message>
      <source>Export Tileset Template</source>
      <translation>타일셋 템플릿 내보내기</translation>
    </message>
    <message>
      <source>Export a Map to Edit…</source>
      <translation>편집할 맵 내보내기…</translation>
    </message>
    <message>
      <source>Export a web page that plays the levels and records each attempt</source>
      <translation>레벨을 플레이하고 시도를 모두 기록하는 웹 페이지를 내보냅니다</translation>
    </message>
    <message>
      <source>Export for a Game…</source>
      <translation>게임용으로 내보내기…</translation>
    </message>
    <message>
      <source>Export on Every Save</source>
      <translation>저장할 때마다 내보내기</translation>
    </message>
    <message>
      <source>Exported {path}</source>
      <translation>내보냈습니다: {path}</translation>
    </message>
    <message>
      <source>Exporting {name}</source>
      <translation>{name} 내보내는 중</translation>
    </message>
    <message>
      <source>Exporting {name} replaces these files.</source>
      <translation>{name}을(를) 내보내면 이 파일들을 덮어씁니다.</translation>
    </message>
    <message>
      <source>Export…</source>
      <translation>내보내기…</translation>
    </message>
    <message>
      <source>Extra loops</source>
      <translation>추가 순환로</translation>
    </message>
    <message>
      <source>Extra loops that fit: {count} of {wanted}.</source>
      <translation>추가 순환로 {wanted}개 중 {count}개만 들어갑니다.</translation>
    </message>
    <message>
      <source>Face the way of travel</source>
      <translation>진행 방향 바라보기</translation>
    </message>
    <message>
      <source>Facings</source>
      <translation>방향</translation>
    </message>
    <message>
      <source>Far from the start</source>
      <translation>시작에서 멀리</translation>
    </message>
    <message>
      <source>Farmer bot</source>
      <translation>농부 봇</translation>
    </message>
    <message>
      <source>Fence</source>
      <translation>울타리</translation>
    </message>
    <message>
      <source>Fencer bot</source>
      <translation>울타리꾼 봇</translation>
    </message>
    <message>
      <source>Fewest</source>
      <translation>줄일 것</translation>
    </message>
    <message>
      <source>Fewest moves</source>
      <translation>최소 이동</translation>
    </message>
    <message>
      <source>Fewest moves, proved</source>
      <translation>최소 이동 증명됨</translation>
    </message>
    <message>
      <source>Fewest pushes</source>
      <translation>최소 밀기</translation>
    </message>
    <message>
      <source>Fewest pushes, proved</source>
      <translation>최소 밀기 증명됨</translation>
    </message>
    <message>
      <source>Fewest steps</source>
      <translation>최소 걸음 수</translation>
    </message>
    <message>
      <source>Fewest steps over land</source>
      <translation>육로 최소 걸음 수</translation>
    </message>
    <message>
      <source>Fields</source>
      <translation>필드</translation>
    </message>
    <message>
      <source>Figure</source>
      <translation>인물</translation>
    </message>
    <message>
      <source>Files of type:</source>
      <translation>파일 형식:</translation>
    </message>
    <message>
      <source>Fill</source>
      <translation>채우기</translation>
    </message>
    <message>
      <source>Fill from %</source>
      <translation>최소 채움 %</translation>
    </message>
    <message>
      <source>Fill the rooms from tables, and print a page to run from, with a map for the players.</source>
      <translation>표를 굴려 방을 채우고, 진행용 한 장과 플레이어용 지도를 인쇄합니다.</translation>
    </message>
    <message>
      <source>Fill to %</source>
      <translation>최대 채움 %</translation>
    </message>
    <message>
      <source>Find a Command</source>
      <translation>명령 찾기</translation>
    </message>
    <message>
      <source>Find a Command…</source>
      <translation>명령 찾기…</translation>
    </message>
    <message>
      <source>Find a map, an object or a property</source>
      <translation>맵, 오브젝트, 속성 찾기</translation>
    </message>
    <message>
      <source>Find and store a solution for every level that has none</source>
      <translation>풀이가 없는 모든 레벨의 풀이를 찾아 저장합니다</translation>
    </message>
    <message>
      <source>Find and store a solution with fewer pushes for every level</source>
      <translation>모든 레벨에서 밀기가 더 적은 풀이를 찾아 저장합니다</translation>
    </message>
    <message>
      <source>Find broken doors and places with no way back in Tiled or LDtk maps, here and in CI.</source>
      <translation>Tiled나 LDtk 맵에서 끊어진 문과 돌아올 수 없는 곳을 찾습니다. CI에서도 됩니다.</translation>
    </message>
    <message>
      <source>Find in the World</source>
      <translation>월드에서 찾기</translation>
    </message>
    <message>
      <source>Find levels by title, author, notes or number</source>
      <translation>제목, 제작자, 메모, 번호로 레벨을 찾습니다</translation>
    </message>
    <message>
      <source>Find {name}</source>
      <translation>{name} 찾기</translation>
    </message>
    <message>
      <source>Finished</source>
      <translation>완료</translation>
    </message>
    <message>
      <source>Fish</source>
      <translation>물고기</translation>
    </message>
    <message>
      <source>Fit the box to the picture</source>
      <translation>경계 상자를 그림에 맞추기</translation>
    </message>
    <message>
      <source>Fit to Window</source>
      <translation>창에 맞추기</translation>
    </message>
    <message>
      <source>Fix</source>
      <translation>수정</translation>
    </message>
    <message>
      <source>Fix the Bypass</source>
      <translation>우회 막기</translation>
    </message>
    <message>
      <source>Fix the bypass</source>
      <translation>우회 막기</translation>
    </message>
    <message>
      <source>Flat Map</source>
      <translation>평면 지도</translation>
    </message>
    <message>
      <source>Flat map</source>
      <translation>평면 지도</translation>
    </message>
    <message>
      <source>Floes</source>
      <translation>유빙</translation>
    </message>
    <message>
      <source>Flooded %</source>
      <translation>침수 %</translation>
    </message>
    <message>
      <source>Flooded with</source>
      <translation>채우는 것</translation>
    </message>
    <message>
      <source>Floor</source>
      <translation>층</translation>
    </message>
    <message>
      <source>Floor Below</source>
      <translation>아래층 보기</translation>
    </message>
    <message>
      <source>Floor and boxes that the solution leaves alone can go, unless they are decoys.</source>
      <translation>풀이가 건드리지 않는 바닥과 상자는 미끼가 아니라면 없애도 됩니다.</translation>
    </message>
    <message>
      <source>Floor number</source>
      <translation>층 번호</translation>
    </message>
    <message>
      <source>Floor {floor} does not say on which side of a secret the players are. Tick Start for a thing on their side, or open a map with the option start=NAME or start=X,Y</source>
      <translation>{floor}층에서는 플레이어가 비밀 통로의 어느 쪽에 있는지 알 수 없습니다. 플레이어 쪽에 있는 사물의 ‘시작’을 켜거나 start=NAME 또는 start=X,Y 옵션으로 맵을 여세요</translation>
    </message>
    <message>
      <source>Floor {number}</source>
      <translation>{number}층</translation>
    </message>
    <message>
      <source>Floor's Name and Look…</source>
      <translation>층 이름과 모양…</translation>
    </message>
    <message>
      <source>Floors</source>
      <translation>층</translation>
    </message>
    <message>
      <source>Flow</source>
      <translation>유량</translation>
    </message>
    <message>
      <source>Fly to the next of the twelve pentagons</source>
      <translation>오각형 12개 중 다음 것으로 이동합니다</translation>
    </message>
    <message>
      <source>Folding</source>
      <translation>접는 법</translation>
    </message>
    <message>
      <source>Follow hills, ramps and bridges, instead of the heights of the path's points</source>
      <translation>경로 점의 높이 대신 언덕, 경사로, 다리를 따라갑니다</translation>
    </message>
    <message>
      <source>Follows the climate</source>
      <translation>기후를 따름</translation>
    </message>
    <message>
      <source>Food</source>
      <translation>식량</translation>
    </message>
    <message>
      <source>Footprint depth</source>
      <translation>밑면 깊이</translation>
    </message>
    <message>
      <source>Footprint width</source>
      <translation>밑면 너비</translation>
    </message>
    <message>
      <source>For a Game</source>
      <translation>게임용</translation>
    </message>
    <message>
      <source>For a game</source>
      <translation>게임용</translation>
    </message>
    <message>
      <source>For printing</source>
      <translation>인쇄용</translation>
    </message>
    <message>
      <source>For the game master. It follows the title</source>
      <translation>게임 마스터용입니다. 제목 다음에 나옵니다</translation>
    </message>
    <message>
      <source>For the scale, such as 1.5 m; 5 feet if it is empty</source>
      <translation>축척에 씁니다(예: 1.5 m). 비워 두면 5피트</translation>
    </message>
    <message>
      <source>For the screen</source>
      <translation>화면용</translation>
    </message>
    <message>
      <source>For the selected room or tiles, or for the template in hand</source>
      <translation>선택한 방이나 타일, 또는 들고 있는 템플릿에 적용합니다</translation>
    </message>
    <message>
      <source>Forest</source>
      <translation>숲</translation>
    </message>
    <message>
      <source>Forget</source>
      <translation>지우기</translation>
    </message>
    <message>
      <source>Forget These Attempts…</source>
      <translation>이 시도들 지우기…</translation>
    </message>
    <message>
      <source>Forget the attempts at this level?</source>
      <translation>이 레벨의 시도를 지울까요?</translation>
    </message>
    <message>
      <source>Frame height</source>
      <translation>프레임 높이</translation>
    </message>
    <message>
      <source>Frame width</source>
      <translation>프레임 너비</translation>
    </message>
    <message>
      <source>Frames</source>
      <translation>프레임</translation>
    </message>
    <message>
      <source>Frames a second</source>
      <translation>초당 프레임</translation>
    </message>
    <message>
      <source>Free tiles that no rival can reach any more are yours for nothing</source>
      <translation>상대가 더는 닿을 수 없는 빈 타일을 공짜로 얻습니다</translation>
    </message>
    <message>
      <source>Free tiles that no rival can reach any more are yours for nothing.</source>
      <translation>상대가 더는 닿을 수 없는 빈 타일은 공짜로 얻습니다.</translation>
    </message>
    <message>
      <source>From a File…</source>
      <translation>파일에서…</translation>
    </message>
    <message>
      <source>From a Wang Set</source>
      <translation>Wang 세트에서</translation>
    </message>
    <message>
      <source>From push</source>
      <translation>시작 밀기</translation>
    </message>
    <message>
      <source>From the plan</source>
      <translation>구상도대로</translation>
    </message>
    <message>
      <source>Full Screen</source>
      <translation>전체 화면</translation>
    </message>
    <message>
      <source>Furnish</source>
      <translation>가구 놓기</translation>
    </message>
    <message>
      <source>Furnishing</source>
      <translation>사물 배치</translation>
    </message>
    <message>
      <source>Further areas cannot be reached</source>
      <translation>닿을 수 없는 구역이 더 있습니다</translation>
    </message>
    <message>
      <source>Further corridors between neighbouring rooms</source>
      <translation>이웃한 방 사이에 더 놓을 복도</translation>
    </message>
    <message>
      <source>Further steps to the next pentagon, after a turn to the left</source>
      <translation>왼쪽으로 꺾은 뒤 다음 오각형까지 더 가는 걸음 수</translation>
    </message>
    <message>
      <source>GP({m}, {n}) needs a subdivision from 1 and a twist from 0</source>
      <translation>GP({m}, {n}): 분할 수는 1 이상, 비틀기는 0 이상이어야 합니다</translation>
    </message>
    <message>
      <source>Gain what you enclose</source>
      <translation>둘러싼 땅 얻기</translation>
    </message>
    <message>
      <source>Gallery</source>
      <translation>회랑</translation>
    </message>
    <message>
      <source>Game</source>
      <translation>게임</translation>
    </message>
    <message>
      <source>Games</source>
      <translation>게임</translation>
    </message>
    <message>
      <source>Garden</source>
      <translation>정원</translation>
    </message>
    <message>
      <source>Gate</source>
      <translation>창살문</translation>
    </message>
    <message>
      <source>Gates %</source>
      <translation>창살문 %</translation>
    </message>
    <message>
      <source>Gathering your solutions</source>
      <translation>내 풀이를 모으는 중</translation>
    </message>
    <message>
      <source>Gave up</source>
      <translation>포기</translation>
    </message>
    <message>
      <source>Gave up at the limit of positions</source>
      <translation>국면 수 한도에 도달해 포기했습니다</translation>
    </message>
    <message>
      <source>Gave up at the memory limit</source>
      <translation>메모리 한도에 도달해 포기했습니다</translation>
    </message>
    <message>
      <source>Gave up at the time limit</source>
      <translation>제한 시간에 도달해 포기했습니다</translation>
    </message>
    <message>
      <source>Generate</source>
      <translation>생성</translation>
    </message>
    <message>
      <source>Generate Levels</source>
      <translation>레벨 생성</translation>
    </message>
    <message>
      <source>Generate Levels…</source>
      <translation>레벨 생성…</translation>
    </message>
    <message>
      <source>Generate a floor below this one, with stairs between them</source>
      <translation>이 층 아래에 새 층을 생성하고 계단으로 잇습니다</translation>
    </message>
    <message>
      <source>Generate every floor from a new seed; what is pinned or made by hand stays</source>
      <translation>새 시드로 모든 층을 생성합니다. 고정했거나 직접 만든 것은 남습니다</translation>
    </message>
    <message>
      <source>Generate it</source>
      <translation>생성에 사용</translation>
    </message>
    <message>
      <source>Generate levels</source>
      <translation>레벨 생성</translation>
    </message>
    <message>
      <source>Generate stairs to the floor below, unless a way there and back is pinned</source>
      <translation>오가는 길이 고정되어 있지 않으면 아래층으로 가는 계단을 생성합니다</translation>
    </message>
    <message>
      <source>Generate this floor from a new seed; what is pinned or made by hand stays</source>
      <translation>새 시드로 이 층을 생성합니다. 고정했거나 직접 만든 것은 남습니다</translation>
    </message>
    <message>
      <source>Generate to Suit the Theme</source>
      <translation>테마에 맞게 생성</translation>
    </message>
    <message>
      <source>Generated rooms and corridors, finished by hand</source>
      <translation>자동으로 생성하고 직접 다듬는 방과 복도</translation>
    </message>
    <message>
      <source>Generating the next seeds…</source>
      <translation>다음 시드 생성 중…</translation>
    </message>
    <message>
      <source>Generator</source>
      <translation>생성기</translation>
    </message>
    <message>
      <source>GeoJSON polygons</source>
      <translation>GeoJSON 다각형</translation>
    </message>
    <message>
      <source>Give It a Footprint…</source>
      <translation>밑면 지정…</translation>
    </message>
    <message>
      <source>Give an object a path to move along</source>
      <translation>개체가 따라 움직일 경로를 만듭니다</translation>
    </message>
    <message>
      <source>Give each player a start that is as good as the others</source>
      <translation>모든 플레이어에게 똑같이 좋은 시작 위치를 줍니다</translation>
    </message>
    <message>
      <source>Give each player land of the same value, in few pieces</source>
      <translation>모든 플레이어에게 가치가 같은 땅을 적은 조각으로 나눠 줍니다</translation>
    </message>
    <message>
      <source>Give each room the number of the printed key, to keep whatever else changes</source>
      <translation>인쇄용 안내의 번호를 각 방에 붙여, 다른 것이 바뀌어도 유지합니다</translation>
    </message>
    <message>
      <source>Give one footprint to a tree or a house that was cut into several tiles</source>
      <translation>여러 타일로 나뉜 나무나 집에 밑면 하나를 줍니다</translation>
    </message>
    <message>
      <source>Give the materials tiles from your own sheet or Tiled tileset</source>
      <translation>내 시트나 Tiled 타일셋의 타일을 재질에 지정합니다</translation>
    </message>
    <message>
      <source>Give the players names and colours</source>
      <translation>플레이어의 이름과 색을 정합니다</translation>
    </message>
    <message>
      <source>Give the rooms names, encounters, traps and treasure</source>
      <translation>방에 이름, 조우, 함정, 보물을 넣습니다</translation>
    </message>
    <message>
      <source>Give the selected moves another name</source>
      <translation>선택한 수순의 이름을 바꿉니다</translation>
    </message>
    <message>
      <source>Give the selected position a name</source>
      <translation>선택한 국면에 이름을 붙입니다</translation>
    </message>
    <message>
      <source>Give them up</source>
      <translation>소유권 해제</translation>
    </message>
    <message>
      <source>Give this theme to every floor that has no art of its own</source>
      <translation>자기 그림이 없는 모든 층에 이 테마를 입힙니다</translation>
    </message>
    <message>
      <source>Give tiles the height of another</source>
      <translation>타일의 높이를 다른 타일에 맞춥니다</translation>
    </message>
    <message>
      <source>Go</source>
      <translation>이동</translation>
    </message>
    <message>
      <source>Go Down a Floor</source>
      <translation>아래층으로 가기</translation>
    </message>
    <message>
      <source>Go Up a Floor</source>
      <translation>위층으로 가기</translation>
    </message>
    <message>
      <source>Go back by a single move, also within a drag</source>
      <translation>드래그 도중이라도 한 수만 뒤로 갑니다</translation>
    </message>
    <message>
      <source>Go back to just before the last push</source>
      <translation>마지막 밀기 직전으로 돌아갑니다</translation>
    </message>
    <message>
      <source>Go back to the last position that is not known to be dead</source>
      <translation>교착이 확인되지 않은 마지막 국면으로 돌아갑니다</translation>
    </message>
    <message>
      <source>Go back to the start; Undo returns here</source>
      <translation>처음으로 돌아갑니다. 실행 취소하면 여기로 돌아옵니다</translation>
    </message>
    <message>
      <source>Go back to what the parameters alone generate; Undo brings the work back</source>
      <translation>매개변수만으로 생성한 상태로 돌아갑니다. 실행 취소로 되살릴 수 있습니다</translation>
    </message>
    <message>
      <source>Go back to where your lines last part, and let Redo follow the next of them</source>
      <translation>수순이 마지막으로 갈라진 곳으로 돌아가, 다시 실행이 다음 갈래를 따르게 합니다</translation>
    </message>
    <message>
      <source>Go forward by a single move, also within a drag</source>
      <translation>드래그 도중이라도 한 수만 앞으로 갑니다</translation>
    </message>
    <message>
      <source>Go forward to just after the next push</source>
      <translation>다음 밀기 직후로 넘어갑니다</translation>
    </message>
    <message>
      <source>Go on to the start, instead of back the same way</source>
      <translation>온 길을 되돌아가지 않고 시작점으로 이어서 갑니다</translation>
    </message>
    <message>
      <source>Go round in a loop</source>
      <translation>순환하기</translation>
    </message>
    <message>
      <source>Go to Next Dock</source>
      <translation>다음 패널로 이동</translation>
    </message>
    <message>
      <source>Go to Tile</source>
      <translation>타일로 이동</translation>
    </message>
    <message>
      <source>Go to the Other End</source>
      <translation>반대쪽 끝으로 가기</translation>
    </message>
    <message>
      <source>Go to the level of the deeper search, or add it as it then was</source>
      <translation>심층 탐색한 레벨로 이동하거나 그때 상태의 레벨을 추가합니다</translation>
    </message>
    <message>
      <source>Go to tile {tile}</source>
      <translation>{tile}번 타일로 이동</translation>
    </message>
    <message>
      <source>Goal</source>
      <translation>목표</translation>
    </message>
    <message>
      <source>Goals</source>
      <translation>목표</translation>
    </message>
    <message>
      <source>Gold</source>
      <translation>금</translation>
    </message>
    <message>
      <source>Grain</source>
      <translation>곡물</translation>
    </message>
    <message>
      <source>Grass</source>
      <translation>풀밭</translation>
    </message>
    <message>
      <source>Great hall</source>
      <translation>대전당</translation>
    </message>
    <message>
      <source>Grey out everything but the twelve pentagons</source>
      <translation>오각형 12개만 남기고 회색으로 표시합니다</translation>
    </message>
    <message>
      <source>Grid</source>
      <translation>격자</translation>
    </message>
    <message>
      <source>Ground</source>
      <translation>지면</translation>
    </message>
    <message>
      <source>Group</source>
      <translation>그룹</translation>
    </message>
    <message>
      <source>Growing</source>
      <translation>자라는 중</translation>
    </message>
    <message>
      <source>Guide</source>
      <translation>안내</translation>
    </message>
    <message>
      <source>Half a turn</source>
      <translation>반 바퀴</translation>
    </message>
    <message>
      <source>Half tiles</source>
      <translation>1/2타일 단위</translation>
    </message>
    <message>
      <source>Halve the speed of the replay</source>
      <translation>재생 속도를 절반으로 줄입니다</translation>
    </message>
    <message>
      <source>Hang torches on the rooms' far walls</source>
      <translation>방의 안쪽 벽에 횃불을 겁니다</translation>
    </message>
    <message>
      <source>Harder</source>
      <translation>더 어렵게</translation>
    </message>
    <message>
      <source>Hardest Start</source>
      <translation>가장 어려운 시작</translation>
    </message>
    <message>
      <source>Hardest starts</source>
      <translation>가장 어려운 시작</translation>
    </message>
    <message>
      <source>Hatch the squares from which a box can reach no goal</source>
      <translation>상자가 어느 목표에도 갈 수 없는 칸을 빗금으로 표시합니다</translation>
    </message>
    <message>
      <source>Have the selected objects be picked and moved together</source>
      <translation>선택한 개체를 함께 고르고 옮기도록 묶습니다</translation>
    </message>
    <message>
      <source>Have the selection stand still</source>
      <translation>선택 항목이 움직이지 않게 합니다</translation>
    </message>
    <message>
      <source>Hear steps, pushes, deadlocks and wins</source>
      <translation>걸음, 밀기, 교착, 성공을 소리로 알립니다</translation>
    </message>
    <message>
      <source>Hedge</source>
      <translation>덤불</translation>
    </message>
    <message>
      <source>Height</source>
      <translation>높이</translation>
    </message>
    <message>
      <source>Height step</source>
      <translation>높이 단위</translation>
    </message>
    <message>
      <source>Heightmap</source>
      <translation>높이 지도</translation>
    </message>
    <message>
      <source>Heightmap (16-bit grey)</source>
      <translation>높이 지도(16비트 회색조)</translation>
    </message>
    <message>
      <source>Heights</source>
      <translation>높이</translation>
    </message>
    <message>
      <source>Hexagon</source>
      <translation>육각형</translation>
    </message>
    <message>
      <source>Hide or Show</source>
      <translation>숨기기/보이기</translation>
    </message>
    <message>
      <source>Hide or show</source>
      <translation>숨기기/보이기</translation>
    </message>
    <message>
      <source>Hide the selection. The Objects dock still lists it</source>
      <translation>선택한 개체를 숨깁니다. 개체 목록에는 남습니다</translation>
    </message>
    <message>
      <source>Hide the top half unit, to work behind a hill or under a roof</source>
      <translation>언덕 뒤나 지붕 아래에서 작업하도록 맨 위 반 단위를 숨깁니다</translation>
    </message>
    <message>
      <source>Highest</source>
      <translation>최고</translation>
    </message>
    <message>
      <source>Hint</source>
      <translation>힌트</translation>
    </message>
    <message>
      <source>History</source>
      <translation>작업 내역</translation>
    </message>
    <message>
      <source>Hoard</source>
      <translation>보물 창고</translation>
    </message>
    <message>
      <source>Holds</source>
      <translation>내용물</translation>
    </message>
    <message>
      <source>House</source>
      <translation>집</translation>
    </message>
    <message>
      <source>How Dense</source>
      <translation>밀도</translation>
    </message>
    <message>
      <source>How Dense…</source>
      <translation>밀도…</translation>
    </message>
    <message>
      <source>How It Is Built</source>
      <translation>레벨의 짜임새</translation>
    </message>
    <message>
      <source>How far a player walks to each room, and to what the rooms hold. A larger mark is more of that thing in one room. Marks that bunch up show an uneven spread.</source>
      <translation>각 방과 그 안의 것까지 플레이어가 걷는 거리입니다. 표시가 클수록 한 방에 많이 있습니다. 표시가 몰려 있으면 고르지 않게 놓인 것입니다.</translation>
    </message>
    <message>
      <source>How far the ice caps reach</source>
      <translation>극지 얼음이 덮는 범위</translation>
    </message>
    <message>
      <source>How far the view is turned clockwise</source>
      <translation>시점을 시계 방향으로 돌리는 정도</translation>
    </message>
    <message>
      <source>How fast they play</source>
      <translation>재생 속도</translation>
    </message>
    <message>
      <source>How it is shown</source>
      <translation>표시되는 색</translation>
    </message>
    <message>
      <source>How long the search may take</source>
      <translation>탐색에 쓸 수 있는 시간</translation>
    </message>
    <message>
      <source>How many are scattered on 1,000 other tiles of floor</source>
      <translation>그 밖의 바닥 1,000칸에 흩어 놓는 개수</translation>
    </message>
    <message>
      <source>How many are scattered on 1,000 tiles of floor that touch a wall</source>
      <translation>벽에 닿은 바닥 1,000칸에 흩어 놓는 개수</translation>
    </message>
    <message>
      <source>How many floors, joined by stairs</source>
      <translation>계단으로 이어지는 층의 수</translation>
    </message>
    <message>
      <source>How many great landmasses</source>
      <translation>큰 땅덩어리의 수</translation>
    </message>
    <message>
      <source>How many in all</source>
      <translation>전체 개수</translation>
    </message>
    <message>
      <source>How many keys of that number it takes to open</source>
      <translation>여는 데 필요한 그 번호의 열쇠 수</translation>
    </message>
    <message>
      <source>How many keys of this number it takes to open a lock. Several are never used up</source>
      <translation>자물쇠를 여는 데 필요한 같은 번호의 열쇠 수입니다. 여러 개가 필요한 열쇠는 소모되지 않습니다</translation>
    </message>
    <message>
      <source>How many levels to make</source>
      <translation>만들 레벨 수</translation>
    </message>
    <message>
      <source>How many metres above the sea the heightmap's white is</source>
      <translation>높이 지도의 흰색이 해발 몇 미터인지 정합니다</translation>
    </message>
    <message>
      <source>How many pixels are as wide as a tile's diamond</source>
      <translation>타일 마름모의 너비에 해당하는 픽셀 수</translation>
    </message>
    <message>
      <source>How many steps it counts as to enter it</source>
      <translation>들어갈 때 몇 걸음으로 치는지</translation>
    </message>
    <message>
      <source>How many tiles lie at each height. Drag the line to change the sea level.</source>
      <translation>높이마다 타일이 몇 개인지 보여 줍니다. 선을 끌면 해수면이 바뀝니다.</translation>
    </message>
    <message>
      <source>How many times the map is cut in two</source>
      <translation>맵을 둘로 나누는 횟수</translation>
    </message>
    <message>
      <source>How many to make</source>
      <translation>만들 개수</translation>
    </message>
    <message>
      <source>How many turns each player has in the land-grab</source>
      <translation>땅따먹기에서 각 플레이어가 갖는 차례의 수</translation>
    </message>
    <message>
      <source>How many will play</source>
      <translation>플레이할 사람의 수</translation>
    </message>
    <message>
      <source>How often the maze turns</source>
      <translation>미로가 꺾이는 빈도</translation>
    </message>
    <message>
      <source>How often the template generator picks it, compared with the others</source>
      <translation>다른 템플릿에 비해 템플릿 생성기가 이것을 고르는 빈도</translation>
    </message>
    <message>
      <source>How often this tile is taken, against the other variants</source>
      <translation>다른 변형에 비해 이 타일이 쓰이는 빈도</translation>
    </message>
    <message>
      <source>How ragged coasts and hills are</source>
      <translation>해안과 언덕이 들쭉날쭉한 정도</translation>
    </message>
    <message>
      <source>How small a stream still counts as a river</source>
      <translation>얼마나 작은 물줄기까지 강으로 칠지 정합니다</translation>
    </message>
    <message>
      <source>How tall the land stands</source>
      <translation>육지가 솟은 정도</translation>
    </message>
    <message>
      <source>How the boards look</source>
      <translation>판의 모양</translation>
    </message>
    <message>
      <source>How the file's bytes are read as text</source>
      <translation>파일의 바이트를 텍스트로 읽는 방식</translation>
    </message>
    <message>
      <source>How the floor is laid out</source>
      <translation>층을 배치하는 방식</translation>
    </message>
    <message>
      <source>How the players stand</source>
      <translation>플레이어별 형세</translation>
    </message>
    <message>
      <source>Hub</source>
      <translation>중심 방</translation>
    </message>
    <message>
      <source>Idle Spin</source>
      <translation>자동 회전</translation>
    </message>
    <message>
      <source>If not the collection's author</source>
      <translation>모음집 제작자와 다른 경우</translation>
    </message>
    <message>
      <source>If not, a wide picture keeps its size and overhangs, as a tree's crown does</source>
      <translation>끄면 넓은 그림이 원래 크기 그대로, 나뭇가지처럼 밑면 밖으로 나옵니다</translation>
    </message>
    <message>
      <source>If not, the file is linked, and the picture follows when you paint over it</source>
      <translation>보관하지 않으면 파일이 연결되어, 파일을 고치면 그림도 바뀝니다</translation>
    </message>
    <message>
      <source>If not, the frames play only along a path</source>
      <translation>끄면 경로를 따라 움직일 때만 재생됩니다</translation>
    </message>
    <message>
      <source>If not, the picture is cut off at the box</source>
      <translation>끄면 그림이 경계 상자에서 잘립니다</translation>
    </message>
    <message>
      <source>If you overwrite it, that version stays under File &gt; Revert To.</source>
      <translation>덮어써도 그 버전은 파일 &gt; 이전 버전으로 되돌리기에 남습니다.</translation>
    </message>
    <message>
      <source>If you use it here, that command has no shortcut.</source>
      <translation>여기에 사용하면 그 명령의 단축키는 없어집니다.</translation>
    </message>
    <message>
      <source>Illegal at move {move}</source>
      <translation>{move}번째 이동이 규칙 위반</translation>
    </message>
    <message>
      <source>Image layers are left out of the players' version: they may show secrets.</source>
      <translation>이미지 레이어는 비밀을 드러낼 수 있어 플레이어용에서 뺍니다.</translation>
    </message>
    <message>
      <source>Impassable</source>
      <translation>통행 불가</translation>
    </message>
    <message>
      <source>Import</source>
      <translation>가져오기</translation>
    </message>
    <message>
      <source>Import Attempts</source>
      <translation>시도 가져오기</translation>
    </message>
    <message>
      <source>Import Attempts…</source>
      <translation>시도 가져오기…</translation>
    </message>
    <message>
      <source>Import Heights…</source>
      <translation>높이 가져오기…</translation>
    </message>
    <message>
      <source>Import My Solutions</source>
      <translation>내 풀이 가져오기</translation>
    </message>
    <message>
      <source>Import My Solutions…</source>
      <translation>내 풀이 가져오기…</translation>
    </message>
    <message>
      <source>Import Solutions</source>
      <translation>풀이 가져오기</translation>
    </message>
    <message>
      <source>Import Solutions…</source>
      <translation>풀이 가져오기…</translation>
    </message>
    <message>
      <source>Import Sprite</source>
      <translation>스프라이트 가져오기</translation>
    </message>
    <message>
      <source>Import Sprite…</source>
      <translation>스프라이트 가져오기…</translation>
    </message>
    <message>
      <source>Import Tiles…</source>
      <translation>타일 가져오기…</translation>
    </message>
    <message>
      <source>Import heights</source>
      <translation>높이 가져오기</translation>
    </message>
    <message>
      <source>Import solutions</source>
      <translation>풀이 가져오기</translation>
    </message>
    <message>
      <source>Import tiles</source>
      <translation>타일 가져오기</translation>
    </message>
    <message>
      <source>In pixels</source>
      <translation>픽셀 단위</translation>
    </message>
    <message>
      <source>In pixels; the height is half</source>
      <translation>픽셀 단위이며 높이는 그 절반입니다</translation>
    </message>
    <message>
      <source>In play</source>
      <translation>진행 중</translation>
    </message>
    <message>
      <source>In the farthest room</source>
      <translation>가장 먼 방</translation>
    </message>
    <message>
      <source>In the highlands</source>
      <translation>고지대</translation>
    </message>
    <message>
      <source>In the last room</source>
      <translation>마지막 방</translation>
    </message>
    <message>
      <source>In the lowlands</source>
      <translation>저지대</translation>
    </message>
    <message>
      <source>In the open</source>
      <translation>트인 곳</translation>
    </message>
    <message>
      <source>In the passages</source>
      <translation>통로에 있는 것</translation>
    </message>
    <message>
      <source>In tiles</source>
      <translation>타일 단위</translation>
    </message>
    <message>
      <source>In tiles; a tidy or planned corridor narrows where this does not fit</source>
      <translation>칸 단위. 정돈된 복도나 구상도의 복도는 이 너비가 맞지 않는 곳에서 좁아집니다</translation>
    </message>
    <message>
      <source>In units of height</source>
      <translation>높이 단위로 지정합니다</translation>
    </message>
    <message>
      <source>Include the solutions</source>
      <translation>풀이 포함</translation>
    </message>
    <message>
      <source>Ink</source>
      <translation>잉크</translation>
    </message>
    <message>
      <source>Insert what the clipboard holds</source>
      <translation>클립보드의 내용을 붙여 넣습니다</translation>
    </message>
    <message>
      <source>Inside rock: {thing}</source>
      <translation>바위 속에 있음: {thing}</translation>
    </message>
    <message>
      <source>Inside this level’s walls</source>
      <translation>이 레벨의 벽 안에 생성</translation>
    </message>
    <message>
      <source>Iron</source>
      <translation>철</translation>
    </message>
    <message>
      <source>Isometric</source>
      <translation>아이소메트릭</translation>
    </message>
    <message>
      <source>Isometric objects that always overlap correctly</source>
      <translation>언제나 올바르게 겹치는 아이소메트릭 개체</translation>
    </message>
    <message>
      <source>Isometric scene</source>
      <translation>아이소메트릭 장면</translation>
    </message>
    <message>
      <source>It Is Seen from Above</source>
      <translation>위에서 본 맵입니다</translation>
    </message>
    <message>
      <source>It bars the way until the player has its key.</source>
      <translation>플레이어가 맞는 열쇠를 얻을 때까지 길을 막습니다.</translation>
    </message>
    <message>
      <source>It cannot be taken apart: {why}.</source>
      <translation>짜임새를 분석할 수 없습니다: {why}.</translation>
    </message>
    <message>
      <source>It grows by itself wherever the climate suits it. A noise world has no climate</source>
      <translation>기후가 맞는 곳에 저절로 생깁니다. 노이즈 세계에는 기후가 없습니다</translation>
    </message>
    <message>
      <source>It has a door, though it is open to all</source>
      <translation>누구나 지나갈 수 있지만 문이 있습니다</translation>
    </message>
    <message>
      <source>It has a locked door with no key. The check takes it to be open</source>
      <translation>열쇠가 없는 잠긴 문이 있습니다. 검사에서는 열려 있는 것으로 봅니다</translation>
    </message>
    <message>
      <source>It has been unsolvable since “{edit}” or earlier.</source>
      <translation>“{edit}” 또는 그 이전부터 풀 수 없는 상태입니다.</translation>
    </message>
    <message>
      <source>It has facings or frames</source>
      <translation>방향이나 프레임이 있음</translation>
    </message>
    <message>
      <source>It heads the printed pages</source>
      <translation>인쇄한 쪽의 머리에 들어갑니다</translation>
    </message>
    <message>
      <source>It is kept for those who come after you</source>
      <translation>나중에 보는 사람을 위해 기록됩니다</translation>
    </message>
    <message>
      <source>It is locked. It needs the key “{key}”</source>
      <translation>잠겨 있습니다. 열쇠 “{key}”이(가) 필요합니다</translation>
    </message>
    <message>
      <source>It is made from one of these room templates</source>
      <translation>이 방 템플릿 중 하나로 만듭니다</translation>
    </message>
    <message>
      <source>It is no problem if nothing holds it up</source>
      <translation>받치는 것이 없어도 문제로 보지 않습니다</translation>
    </message>
    <message>
      <source>It is not certain whether these block the way: {names}. Choose what blocks, or set the option blocking</source>
      <translation>다음이 길을 막는지 확실하지 않습니다: {names}. 길을 막는 것을 고르거나 blocking 옵션을 지정하세요</translation>
    </message>
    <message>
      <source>It is not known what opens some locks, so they count as open. Give each the lock number of its key</source>
      <translation>일부 자물쇠는 무엇으로 여는지 알 수 없어 열린 것으로 봅니다. 각각에 열쇠의 자물쇠 번호를 지정하세요</translation>
    </message>
    <message>
      <source>It is not known what {key} opens. If it is a door here, make that a lock with the same number</source>
      <translation>{key}이(가) 무엇을 여는지 알 수 없습니다. 이 맵의 문이라면 그 문을 같은 번호의 자물쇠로 바꾸세요</translation>
    </message>
    <message>
      <source>It is not known where some ways lead, so their levels are judged apart. Set Leads To for each way that joins two levels</source>
      <translation>어디로 이어지는지 알 수 없는 길이 있어 레벨을 따로 검사합니다. 두 레벨을 잇는 길마다 도착지를 지정하세요</translation>
    </message>
    <message>
      <source>It is not known where this leads, so what lies beyond it is not checked: {thing}. If it stays on this map, set Leads To</source>
      <translation>어디로 이어지는지 알 수 없어 그 너머는 검사하지 않았습니다: {thing}. 이 맵 안으로 이어진다면 도착지를 설정하세요</translation>
    </message>
    <message>
      <source>It is not known where this leads: {thing}. If it takes the player somewhere, give its type the role of a way, and set Leads To</source>
      <translation>어디로 이어지는지 알 수 없습니다: {thing}. 플레이어를 다른 곳으로 보낸다면 유형의 역할을 다른 곳으로 가는 길로 바꾸고 도착지를 지정하세요</translation>
    </message>
    <message>
      <source>It is only drawn, and stops nobody.</source>
      <translation>그려지기만 하고 길을 막지 않습니다.</translation>
    </message>
    <message>
      <source>It is picked up. A terrain may need it, as water needs a boat.</source>
      <translation>주울 수 있습니다. 물에 배가 필요하듯 지형을 건너는 데 필요할 수 있습니다.</translation>
    </message>
    <message>
      <source>It is scattered on this share of the tiles that suit it</source>
      <translation>알맞은 타일 중 이 비율만큼에 흩뿌립니다</translation>
    </message>
    <message>
      <source>It leads only from the first room to the second</source>
      <translation>첫째 방에서 둘째 방으로만 통합니다</translation>
    </message>
    <message>
      <source>It lights its surroundings, as a torch does.</source>
      <translation>횃불처럼 주변을 밝힙니다.</translation>
    </message>
    <message>
      <source>It moves every box.</source>
      <translation>모든 상자를 움직입니다.</translation>
    </message>
    <message>
      <source>It never moves {count} box.</source>
      <translation>상자 {count}개는 움직이지 않습니다.</translation>
    </message>
    <message>
      <source>It never moves {count} boxes.</source>
      <translation>상자 {count}개는 움직이지 않습니다.</translation>
    </message>
    <message>
      <source>It opens the locks of its series and number.</source>
      <translation>계열과 번호가 같은 자물쇠를 엽니다.</translation>
    </message>
    <message>
      <source>It opens when the player walks into it.</source>
      <translation>플레이어가 걸어 들어가면 열립니다.</translation>
    </message>
    <message>
      <source>It stays here when the starts are placed again</source>
      <translation>시작 위치를 다시 배치해도 여기에 남습니다</translation>
    </message>
    <message>
      <source>It stays when the floor is generated again</source>
      <translation>층을 다시 생성해도 남습니다</translation>
    </message>
    <message>
      <source>It takes the player elsewhere, as stairs do.</source>
      <translation>계단처럼 플레이어를 다른 곳으로 보냅니다.</translation>
    </message>
    <message>
      <source>It was solvable until “{edit}”, marked in History.</source>
      <translation>“{edit}” 전까지는 풀 수 있었습니다. 작업 내역에 표시해 두었습니다.</translation>
    </message>
    <message>
      <source>Item</source>
      <translation>아이템</translation>
    </message>
    <message>
      <source>Its colour where it has no sprite</source>
      <translation>스프라이트가 없을 때의 색</translation>
    </message>
    <message>
      <source>Its encoding, {name}, is a guess. If names look wrong, save it as UTF-8.</source>
      <translation>인코딩 {name}은(는) 추측한 것입니다. 이름이 깨져 보이면 UTF-8로 저장하세요.</translation>
    </message>
    <message>
      <source>Its files are under File &gt; Open Recent.</source>
      <translation>해당 파일은 파일 &gt; 최근 파일 열기에 있습니다.</translation>
    </message>
    <message>
      <source>Its frames run down the sheet</source>
      <translation>프레임이 시트의 위에서 아래로 이어집니다</translation>
    </message>
    <message>
      <source>Its main colour. A sprite is tinted by it</source>
      <translation>주된 색. 스프라이트에는 이 색이 입혀집니다</translation>
    </message>
    <message>
      <source>Its map says something of it that is not understood, so a way through it gets a note</source>
      <translation>맵에 해석할 수 없는 내용이 있어, 이곳을 지나는 길에는 참고가 표시됩니다</translation>
    </message>
    <message>
      <source>Its map says something of it that is not understood, so players are not shown it</source>
      <translation>맵에 해석할 수 없는 내용이 있어, 플레이어에게 표시하지 않습니다</translation>
    </message>
    <message>
      <source>Its number on the printed map and in the key</source>
      <translation>인쇄한 지도와 방 설명에 쓰이는 번호</translation>
    </message>
    <message>
      <source>Its picture is missing.</source>
      <translation>그림이 없습니다.</translation>
    </message>
    <message>
      <source>Its place on the floor</source>
      <translation>층에서 놓일 자리</translation>
    </message>
    <message>
      <source>Its rooms and steps are shown once a solution is known.</source>
      <translation>풀이를 찾으면 방과 단계가 표시됩니다.</translation>
    </message>
    <message>
      <source>Its tiles will become: {terrain}</source>
      <translation>이 지형의 타일은 다음으로 바뀝니다: {terrain}</translation>
    </message>
    <message>
      <source>Its tiles will take the first material.</source>
      <translation>이 재질의 타일은 첫 번째 재질로 바뀝니다.</translation>
    </message>
    <message>
      <source>JSON data of another program, or one of our exports</source>
      <translation>다른 프로그램의 JSON 데이터 또는 이 프로그램에서 내보낸 파일</translation>
    </message>
    <message>
      <source>Japanese (Shift-JIS)</source>
      <translation>일본어(Shift-JIS)</translation>
    </message>
    <message>
      <source>Join Tiles into One Sprite…</source>
      <translation>타일을 스프라이트 하나로 합치기…</translation>
    </message>
    <message>
      <source>Join tiles</source>
      <translation>타일 합치기</translation>
    </message>
    <message>
      <source>Joined tiles</source>
      <translation>합친 타일</translation>
    </message>
    <message>
      <source>Joining the start to the goals</source>
      <translation>시작과 목표를 잇는 중</translation>
    </message>
    <message>
      <source>Junction</source>
      <translation>갈림길</translation>
    </message>
    <message>
      <source>Junction {id}</source>
      <translation>갈림길 {id}</translation>
    </message>
    <message>
      <source>Keep All Mine</source>
      <translation>모두 내 것 유지</translation>
    </message>
    <message>
      <source>Keep Both</source>
      <translation>둘 다 유지</translation>
    </message>
    <message>
      <source>Keep Going</source>
      <translation>계속 찾기</translation>
    </message>
    <message>
      <source>Keep Mine</source>
      <translation>내 작업 유지</translation>
    </message>
    <message>
      <source>Keep Symmetry</source>
      <translation>대칭 유지</translation>
    </message>
    <message>
      <source>Keep a copy in the document</source>
      <translation>문서에 사본 보관</translation>
    </message>
    <message>
      <source>Keep everything still unless you start it</source>
      <translation>직접 시작하지 않은 애니메이션은 재생하지 않습니다</translation>
    </message>
    <message>
      <source>Keep one of each puzzle, with the best solutions of all its copies</source>
      <translation>같은 퍼즐은 하나만 남기고, 사본들의 가장 좋은 풀이를 모읍니다</translation>
    </message>
    <message>
      <source>Keep only what shows</source>
      <translation>보이는 것만 남기기</translation>
    </message>
    <message>
      <source>Keep the coins that are left, and let the next player move</source>
      <translation>남은 동전을 간직하고 다음 플레이어에게 차례를 넘깁니다</translation>
    </message>
    <message>
      <source>Keep the edits as they show at this subdivision, and forget finer ones</source>
      <translation>현재 분할 수에서 보이는 대로 편집을 남기고 더 세밀한 편집은 버립니다</translation>
    </message>
    <message>
      <source>Keep the picked room with its contents and doorways, to stamp or generate with</source>
      <translation>선택한 방을 내용물, 출입구와 함께 저장해 찍거나 생성에 씁니다</translation>
    </message>
    <message>
      <source>Keep the picked room, its doors and its contents when the rest is rolled</source>
      <translation>다시 뽑아도 선택한 방과 그 문, 내용물을 유지합니다</translation>
    </message>
    <message>
      <source>Keep the selection from being picked on the canvas</source>
      <translation>선택한 개체를 캔버스에서 고를 수 없게 합니다</translation>
    </message>
    <message>
      <source>Keep the shortest solution found so far</source>
      <translation>지금까지 찾은 가장 짧은 풀이를 남깁니다</translation>
    </message>
    <message>
      <source>Keep the walls and the goals, and offer the hardest places for boxes and player</source>
      <translation>벽과 목표는 그대로 두고, 가장 어려운 상자와 플레이어 배치를 제안합니다</translation>
    </message>
    <message>
      <source>Keep the walls as drawn, and place only boxes, goals and player</source>
      <translation>그린 벽은 그대로 두고 상자, 목표, 플레이어만 놓습니다</translation>
    </message>
    <message>
      <source>Keep this position among your games, outside the collection</source>
      <translation>이 국면을 모음집 밖의 내 게임에 보관합니다</translation>
    </message>
    <message>
      <source>Keep to the ground</source>
      <translation>지면 따라가기</translation>
    </message>
    <message>
      <source>Keep walls</source>
      <translation>성채 벽</translation>
    </message>
    <message>
      <source>Keeping what is open. {why}</source>
      <translation>열려 있는 내용을 유지합니다. {why}</translation>
    </message>
    <message>
      <source>Key</source>
      <translation>열쇠</translation>
    </message>
    <message>
      <source>Key distance</source>
      <translation>열쇠 거리</translation>
    </message>
    <message>
      <source>Key {number} in {names}</source>
      <translation>{names}의 열쇠 {number}</translation>
    </message>
    <message>
      <source>Keyboard Shortcuts</source>
      <translation>단축키</translation>
    </message>
    <message>
      <source>Keyboard Shortcuts…</source>
      <translation>단축키…</translation>
    </message>
    <message>
      <source>Keys</source>
      <translation>열쇠</translation>
    </message>
    <message>
      <source>Keys above %</source>
      <translation>위층의 열쇠 %</translation>
    </message>
    <message>
      <source>Keys needed</source>
      <translation>필요한 열쇠 수</translation>
    </message>
    <message>
      <source>Kit</source>
      <translation>키트</translation>
    </message>
    <message>
      <source>Kits and Tiled tilesets</source>
      <translation>키트와 Tiled 타일셋</translation>
    </message>
    <message>
      <source>Korean (Windows-949)</source>
      <translation>한국어(Windows-949)</translation>
    </message>
    <message>
      <source>L-shaped</source>
      <translation>L자형</translation>
    </message>
    <message>
      <source>LDtk project</source>
      <translation>LDtk 프로젝트</translation>
    </message>
    <message>
      <source>LDtk's rules</source>
      <translation>LDtk의 규칙</translation>
    </message>
    <message>
      <source>LURD text to play in place of the stored solution</source>
      <translation>저장된 풀이 대신 재생할 LURD 텍스트</translation>
    </message>
    <message>
      <source>Label</source>
      <translation>글자 표시</translation>
    </message>
    <message>
      <source>Ladder</source>
      <translation>사다리</translation>
    </message>
    <message>
      <source>Lair</source>
      <translation>소굴</translation>
    </message>
    <message>
      <source>Lake</source>
      <translation>호수</translation>
    </message>
    <message>
      <source>Lamp</source>
      <translation>가로등</translation>
    </message>
    <message>
      <source>Land</source>
      <translation>육지</translation>
    </message>
    <message>
      <source>Land that does not come out even stays free. Otherwise all of it is dealt out</source>
      <translation>고르게 나뉘지 않는 땅은 비워 둡니다. 끄면 모든 땅을 나누어 줍니다</translation>
    </message>
    <message>
      <source>Land-grab</source>
      <translation>땅따먹기</translation>
    </message>
    <message>
      <source>Land: {land:,} tiles, {share:.0%}</source>
      <translation>육지: 타일 {land:,}개, {share:.0%}</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>언어</translation>
    </message>
    <message>
      <source>Larger Brush</source>
      <translation>브러시 크게</translation>
    </message>
    <message>
      <source>Lava</source>
      <translation>용암</translation>
    </message>
    <message>
      <source>Lay It Out</source>
      <translation>배치하기</translation>
    </message>
    <message>
      <source>Lay It Out Again</source>
      <translation>다시 배치하기</translation>
    </message>
    <message>
      <source>Lay out a plan from a file</source>
      <translation>파일의 구상도대로 배치합니다</translation>
    </message>
    <message>
      <source>Lay ramp</source>
      <translation>경사로 놓기</translation>
    </message>
    <message>
      <source>Layer</source>
      <translation>레이어</translation>
    </message>
    <message>
      <source>Layer {number}</source>
      <translation>레이어 {number}</translation>
    </message>
    <message>
      <source>Layer's Tiles to Objects</source>
      <translation>레이어의 타일을 개체로</translation>
    </message>
    <message>
      <source>Layers and Groups</source>
      <translation>레이어와 그룹</translation>
    </message>
    <message>
      <source>Layers and Rules</source>
      <translation>레이어와 규칙</translation>
    </message>
    <message>
      <source>Layers and Rules…</source>
      <translation>레이어와 규칙…</translation>
    </message>
    <message>
      <source>Leads</source>
      <translation>이동 방식</translation>
    </message>
    <message>
      <source>Leads into rock: {thing}</source>
      <translation>바위로 이어짐: {thing}</translation>
    </message>
    <message>
      <source>Leads nowhere: {thing}</source>
      <translation>이어지는 곳이 없음: {thing}</translation>
    </message>
    <message>
      <source>Leads to</source>
      <translation>도착지</translation>
    </message>
    <message>
      <source>Learn a Theme…</source>
      <translation>테마 배우기…</translation>
    </message>
    <message>
      <source>Learn a theme from two maps of a cave that come with the program</source>
      <translation>프로그램에 들어 있는 동굴 맵 두 개에서 테마를 학습합니다</translation>
    </message>
    <message>
      <source>Learned Theme</source>
      <translation>배운 테마</translation>
    </message>
    <message>
      <source>Learning the theme</source>
      <translation>테마를 배우는 중</translation>
    </message>
    <message>
      <source>Least cost of travel</source>
      <translation>최소 이동 비용</translation>
    </message>
    <message>
      <source>Leave out</source>
      <translation>빼기</translation>
    </message>
    <message>
      <source>Leave out layers</source>
      <translation>뺄 레이어</translation>
    </message>
    <message>
      <source>Left and right</source>
      <translation>좌우</translation>
    </message>
    <message>
      <source>Left out of the players' version</source>
      <translation>플레이어용 판에서는 빠집니다</translation>
    </message>
    <message>
      <source>Legend</source>
      <translation>범례</translation>
    </message>
    <message>
      <source>Let the torches flicker and glow</source>
      <translation>횃불이 일렁이며 빛나게 합니다</translation>
    </message>
    <message>
      <source>Level</source>
      <translation>레벨</translation>
    </message>
    <message>
      <source>Level Ground</source>
      <translation>지면 고르기</translation>
    </message>
    <message>
      <source>Level Workbench checks a level while you draw it. Drop a file here to open it.</source>
      <translation>Level Workbench는 그리는 동안 레벨을 검사합니다. 파일을 여기에 놓으면 열립니다.</translation>
    </message>
    <message>
      <source>Level Workbench did not close properly. Recover the unsaved work?</source>
      <translation>Level Workbench가 정상적으로 종료되지 않았습니다. 저장하지 않은 작업을 복구하시겠습니까?</translation>
    </message>
    <message>
      <source>Level {number:,} of {total:,}</source>
      <translation>레벨 {number:,}/{total:,}</translation>
    </message>
    <message>
      <source>Level {number}</source>
      <translation>레벨 {number}</translation>
    </message>
    <message>
      <source>Levels</source>
      <translation>레벨</translation>
    </message>
    <message>
      <source>Levels across a page</source>
      <translation>한 줄에 놓을 레벨 수</translation>
    </message>
    <message>
      <source>Lever</source>
      <translation>레버</translation>
    </message>
    <message>
      <source>Lies on</source>
      <translation>밑바닥</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>조명</translation>
    </message>
    <message>
      <source>Light Theme</source>
      <translation>밝은 테마</translation>
    </message>
    <message>
      <source>Likely owner</source>
      <translation>예상 소유자</translation>
    </message>
    <message>
      <source>Line</source>
      <translation>직선</translation>
    </message>
    <message>
      <source>Line {line} of the rules: {what}</source>
      <translation>규칙의 {line}번째 줄: {what}</translation>
    </message>
    <message>
      <source>Links lead to this map, as from {map}, but no walk does</source>
      <translation>{map} 등에서 이 맵으로 연결되지만 걸어서는 갈 수 없습니다</translation>
    </message>
    <message>
      <source>List each level's shortest stored solution at the back</source>
      <translation>각 레벨의 가장 짧은 저장된 풀이를 뒤쪽에 싣습니다</translation>
    </message>
    <message>
      <source>List every level with its verdict, length and difficulty</source>
      <translation>모든 레벨을 판정, 길이, 난이도와 함께 나열합니다</translation>
    </message>
    <message>
      <source>List levels that differ only by turning, mirroring or decoration</source>
      <translation>회전, 뒤집기, 장식만 다른 레벨을 나열합니다</translation>
    </message>
    <message>
      <source>List the built-in objects beside your own sprites</source>
      <translation>내 스프라이트와 함께 기본 개체를 보여 줍니다</translation>
    </message>
    <message>
      <source>Lit tiles</source>
      <translation>표시된 타일</translation>
    </message>
    <message>
      <source>Live Analysis</source>
      <translation>실시간 분석</translation>
    </message>
    <message>
      <source>Live Link</source>
      <translation>실시간 연결</translation>
    </message>
    <message>
      <source>Live analysis is off. Solve Deeper still checks a level when you ask.</source>
      <translation>실시간 분석이 꺼져 있습니다. 필요할 때 심층 탐색으로 검사할 수 있습니다.</translation>
    </message>
    <message>
      <source>Load Assignment</source>
      <translation>배정 불러오기</translation>
    </message>
    <message>
      <source>Load Assignment…</source>
      <translation>배정 불러오기…</translation>
    </message>
    <message>
      <source>Lock</source>
      <translation>자물쇠</translation>
    </message>
    <message>
      <source>Lock Room</source>
      <translation>방 잠그기</translation>
    </message>
    <message>
      <source>Lock Squares</source>
      <translation>칸 잠그기</translation>
    </message>
    <message>
      <source>Lock or Unlock</source>
      <translation>잠금/잠금 해제</translation>
    </message>
    <message>
      <source>Lock or unlock</source>
      <translation>잠금/잠금 해제</translation>
    </message>
    <message>
      <source>Lock room</source>
      <translation>방 잠그기</translation>
    </message>
    <message>
      <source>Lock {number} can be walked around</source>
      <translation>{number}번 자물쇠를 우회할 수 있습니다</translation>
    </message>
    <message>
      <source>Lock {number} has no key</source>
      <translation>{number}번 자물쇠의 열쇠가 없습니다</translation>
    </message>
    <message>
      <source>Locked door</source>
      <translation>잠긴 문</translation>
    </message>
    <message>
      <source>Locked doors that touch are taken for one door, which uses up one key. If each takes a key, leave a tile between them. If not, make them one object</source>
      <translation>맞닿은 잠긴 문들은 열쇠 하나를 소모하는 문 하나로 간주합니다. 문마다 열쇠가 필요하면 사이를 한 타일 띄우세요. 그렇지 않으면 하나의 오브젝트로 만드세요</translation>
    </message>
    <message>
      <source>Locked. It needs key {number}.</source>
      <translation>잠겨 있습니다. {number}번 열쇠가 필요합니다.</translation>
    </message>
    <message>
      <source>Locked. It needs {count} of number {number}.</source>
      <translation>잠겨 있습니다. {number}번이 {count}개 필요합니다.</translation>
    </message>
    <message>
      <source>Locked. It needs {key} {number}.</source>
      <translation>잠겨 있습니다. {key} {number}이(가) 필요합니다.</translation>
    </message>
    <message>
      <source>Locks</source>
      <translation>자물쇠</translation>
    </message>
    <message>
      <source>Locks on the way down or to the chest, each with a key that can be reached first</source>
      <translation>아래층이나 상자로 가는 길의 자물쇠입니다. 열쇠는 항상 먼저 얻을 수 있습니다</translation>
    </message>
    <message>
      <source>Locks that fit: {count} of {wanted}.</source>
      <translation>들어간 자물쇠: {wanted}개 중 {count}개.</translation>
    </message>
    <message>
      <source>Locks that fit: {count} of {wanted}. Tidy corridors and fewer loops leave room for more.</source>
      <translation>자물쇠 {wanted}개 중 {count}개만 들어갑니다. 복도를 정돈하고 순환로를 줄이면 더 넣을 수 있습니다.</translation>
    </message>
    <message>
      <source>Longest drop</source>
      <translation>최대 낙하 높이</translation>
    </message>
    <message>
      <source>Look</source>
      <translation>모양</translation>
    </message>
    <message>
      <source>Look at the dungeon in isometric view; any tool brings back the view from above</source>
      <translation>던전을 아이소메트릭 시점으로 봅니다. 도구를 선택하면 위에서 보는 시점으로 돌아갑니다</translation>
    </message>
    <message>
      <source>Look closer</source>
      <translation>더 크게 봅니다</translation>
    </message>
    <message>
      <source>Look for</source>
      <translation>찾을 풀이</translation>
    </message>
    <message>
      <source>Look for a solution like the selected one with fewer moves</source>
      <translation>선택한 풀이와 비슷하면서 이동이 더 적은 풀이를 찾습니다</translation>
    </message>
    <message>
      <source>Look for a solution like the selected one with fewer pushes</source>
      <translation>선택한 풀이와 비슷하면서 밀기가 더 적은 풀이를 찾습니다</translation>
    </message>
    <message>
      <source>Look in:</source>
      <translation>찾는 위치:</translation>
    </message>
    <message>
      <source>Looking for a hint…</source>
      <translation>힌트 찾는 중…</translation>
    </message>
    <message>
      <source>Looking for a shorter one…</source>
      <translation>더 짧은 풀이 찾는 중…</translation>
    </message>
    <message>
      <source>Looking for a solution…</source>
      <translation>풀이 찾는 중…</translation>
    </message>
    <message>
      <source>Looking for duplicates</source>
      <translation>중복 레벨 찾는 중</translation>
    </message>
    <message>
      <source>Looking for the cause…</source>
      <translation>원인 찾는 중…</translation>
    </message>
    <message>
      <source>Looking…</source>
      <translation>찾는 중…</translation>
    </message>
    <message>
      <source>Loops</source>
      <translation>순환로</translation>
    </message>
    <message>
      <source>Lost</source>
      <translation>실패</translation>
    </message>
    <message>
      <source>Lost: no solution is left from here</source>
      <translation>실패: 여기서는 풀 방법이 없습니다</translation>
    </message>
    <message>
      <source>Lost: the crossed boxes cannot all reach goals</source>
      <translation>실패: ×표 상자를 모두 목표에 놓을 수는 없습니다</translation>
    </message>
    <message>
      <source>Lower</source>
      <translation>내리기</translation>
    </message>
    <message>
      <source>Lower Ground</source>
      <translation>지면 낮추기</translation>
    </message>
    <message>
      <source>Make</source>
      <translation>만들기</translation>
    </message>
    <message>
      <source>Make Provinces</source>
      <translation>지방 만들기</translation>
    </message>
    <message>
      <source>Make Provinces…</source>
      <translation>지방 만들기…</translation>
    </message>
    <message>
      <source>Make Solvable</source>
      <translation>풀 수 있게</translation>
    </message>
    <message>
      <source>Make Solvable offers small repairs.</source>
      <translation>‘풀 수 있게’가 작은 수정을 제안합니다.</translation>
    </message>
    <message>
      <source>Make a Room of the Selection</source>
      <translation>선택 영역을 방으로 만들기</translation>
    </message>
    <message>
      <source>Make a copy of the selection</source>
      <translation>선택 항목의 사본을 만듭니다</translation>
    </message>
    <message>
      <source>Make a prop of some tiles of a sheet</source>
      <translation>시트의 타일 몇 개로 소품을 만듭니다</translation>
    </message>
    <message>
      <source>Make a theme by clicking the tiles of each terrain</source>
      <translation>지형마다 타일을 클릭해 테마를 만듭니다</translation>
    </message>
    <message>
      <source>Make and playtest a Sokoban pack</source>
      <translation>소코반 팩을 만들고 테스트하기</translation>
    </message>
    <message>
      <source>Make easier</source>
      <translation>더 쉽게 하기</translation>
    </message>
    <message>
      <source>Make ground of the lowest layer of blocks, and solid objects of those above it</source>
      <translation>맨 아래 블록 레이어는 지면으로, 그 위 레이어는 입체 개체로 바꿉니다</translation>
    </message>
    <message>
      <source>Make harder</source>
      <translation>더 어렵게 하기</translation>
    </message>
    <message>
      <source>Make hills and cliffs</source>
      <translation>언덕과 절벽을 만듭니다</translation>
    </message>
    <message>
      <source>Make it larger, or put one of its neighbours on another floor</source>
      <translation>방을 키우거나 이웃한 방 하나를 다른 층에 두세요</translation>
    </message>
    <message>
      <source>Make new levels from a seed, or fill the walls that you have drawn</source>
      <translation>시드로 새 레벨을 만들거나 직접 그린 벽 안을 채웁니다</translation>
    </message>
    <message>
      <source>Make objects of the current layer's tiles, to select, move or join them</source>
      <translation>선택, 이동, 합치기를 할 수 있도록 현재 레이어의 타일을 개체로 바꿉니다</translation>
    </message>
    <message>
      <source>Make objects of tiles</source>
      <translation>타일을 개체로 바꾸기</translation>
    </message>
    <message>
      <source>Make provinces</source>
      <translation>지방 만들기</translation>
    </message>
    <message>
      <source>Make solvable</source>
      <translation>풀 수 있게 하기</translation>
    </message>
    <message>
      <source>Make sprites of all the pictures in a folder. You can also drop it on the window</source>
      <translation>폴더의 모든 그림을 스프라이트로 만듭니다. 폴더를 창에 끌어다 놓아도 됩니다</translation>
    </message>
    <message>
      <source>Make storeys</source>
      <translation>층 만들기</translation>
    </message>
    <message>
      <source>Make the next step again</source>
      <translation>취소한 작업을 다시 실행합니다</translation>
    </message>
    <message>
      <source>Make the position to which you have pulled the boxes the level’s start</source>
      <translation>상자를 당겨 놓은 배치를 레벨의 시작으로 삼습니다</translation>
    </message>
    <message>
      <source>Make the present rooms and ways the plan, which each roll then honours</source>
      <translation>지금의 방과 길을 구상도로 삼습니다. 이후 다시 굴려도 그대로 따릅니다</translation>
    </message>
    <message>
      <source>Making the scene</source>
      <translation>장면 만드는 중</translation>
    </message>
    <message>
      <source>Manual</source>
      <translation>설명서</translation>
    </message>
    <message>
      <source>Map</source>
      <translation>맵</translation>
    </message>
    <message>
      <source>Map picture</source>
      <translation>지도 그림</translation>
    </message>
    <message>
      <source>Map {number}</source>
      <translation>맵 {number}</translation>
    </message>
    <message>
      <source>Maps of Tiled and LDtk</source>
      <translation>Tiled 및 LDtk 맵</translation>
    </message>
    <message>
      <source>Margin</source>
      <translation>여백</translation>
    </message>
    <message>
      <source>Mark What Is Unused</source>
      <translation>쓰이지 않는 곳 표시</translation>
    </message>
    <message>
      <source>Mark Where Players Go Wrong</source>
      <translation>플레이어가 실수하는 곳 표시</translation>
    </message>
    <message>
      <source>Mark intent</source>
      <translation>의도 표시</translation>
    </message>
    <message>
      <source>Mark the Idea</source>
      <translation>의도 표시</translation>
    </message>
    <message>
      <source>Mark the floor and the boxes that the solution leaves alone</source>
      <translation>풀이에 쓰이지 않는 바닥과 상자를 표시합니다</translation>
    </message>
    <message>
      <source>Mark the twelve pentagons, whatever is on them</source>
      <translation>지형과 관계없이 오각형 12개를 표시합니다</translation>
    </message>
    <message>
      <source>Material</source>
      <translation>재질</translation>
    </message>
    <message>
      <source>Material {number}</source>
      <translation>재질 {number}</translation>
    </message>
    <message>
      <source>Materials</source>
      <translation>재질</translation>
    </message>
    <message>
      <source>Materials…</source>
      <translation>재질…</translation>
    </message>
    <message>
      <source>May be locked</source>
      <translation>잠겼을 수 있음</translation>
    </message>
    <message>
      <source>May be secret</source>
      <translation>비밀일 수 있음</translation>
    </message>
    <message>
      <source>May float</source>
      <translation>떠 있어도 됨</translation>
    </message>
    <message>
      <source>Measure by</source>
      <translation>측정 기준</translation>
    </message>
    <message>
      <source>Measuring…</source>
      <translation>측정 중…</translation>
    </message>
    <message>
      <source>Merge Edits</source>
      <translation>편집 병합</translation>
    </message>
    <message>
      <source>Merge edits</source>
      <translation>편집 병합</translation>
    </message>
    <message>
      <source>Merge what was changed in this document's export, in Tiled or in LDtk</source>
      <translation>내보낸 문서를 Tiled나 LDtk에서 고친 내용을 병합합니다</translation>
    </message>
    <message>
      <source>Middle longitude</source>
      <translation>중앙 경도</translation>
    </message>
    <message>
      <source>Millimetres of rain a year</source>
      <translation>연 강수량(밀리미터)</translation>
    </message>
    <message>
      <source>Mirror Left to Right</source>
      <translation>좌우 뒤집기</translation>
    </message>
    <message>
      <source>Mirror Top to Bottom</source>
      <translation>상하 뒤집기</translation>
    </message>
    <message>
      <source>Moment of the game</source>
      <translation>게임의 시점</translation>
    </message>
    <message>
      <source>Monster</source>
      <translation>몬스터</translation>
    </message>
    <message>
      <source>Monsters %</source>
      <translation>몬스터 %</translation>
    </message>
    <message>
      <source>Moon shrine</source>
      <translation>달의 사당</translation>
    </message>
    <message>
      <source>More</source>
      <translation>더 보기</translation>
    </message>
    <message>
      <source>More Settings</source>
      <translation>설정 더 보기</translation>
    </message>
    <message>
      <source>Mossy cave</source>
      <translation>이끼 동굴</translation>
    </message>
    <message>
      <source>Move</source>
      <translation>이동</translation>
    </message>
    <message>
      <source>Move Down</source>
      <translation>아래로 이동</translation>
    </message>
    <message>
      <source>Move Floor Down</source>
      <translation>층을 아래로 이동</translation>
    </message>
    <message>
      <source>Move Floor Up</source>
      <translation>층을 위로 이동</translation>
    </message>
    <message>
      <source>Move It Within Reach</source>
      <translation>닿을 수 있는 곳으로 옮기기</translation>
    </message>
    <message>
      <source>Move It onto the Map</source>
      <translation>맵 안으로 옮기기</translation>
    </message>
    <message>
      <source>Move It to Free Floor</source>
      <translation>빈 바닥으로 옮기기</translation>
    </message>
    <message>
      <source>Move Layer Down</source>
      <translation>레이어 아래로</translation>
    </message>
    <message>
      <source>Move Layer Up</source>
      <translation>레이어 위로</translation>
    </message>
    <message>
      <source>Move Level Down</source>
      <translation>레벨 아래로 이동</translation>
    </message>
    <message>
      <source>Move Level Up</source>
      <translation>레벨 위로 이동</translation>
    </message>
    <message>
      <source>Move Start</source>
      <translation>시작 위치 옮기기</translation>
    </message>
    <message>
      <source>Move Up</source>
      <translation>위로 이동</translation>
    </message>
    <message>
      <source>Move floor</source>
      <translation>층 이동</translation>
    </message>
    <message>
      <source>Move in the game</source>
      <translation>게임의 이동 순번</translation>
    </message>
    <message>
      <source>Move it to another floor</source>
      <translation>다른 층으로 옮깁니다</translation>
    </message>
    <message>
      <source>Move layer</source>
      <translation>레이어 이동</translation>
    </message>
    <message>
      <source>Move objects</source>
      <translation>개체 이동</translation>
    </message>
    <message>
      <source>Move or unpin one of these: {names}</source>
      <translation>다음 중 하나를 옮기거나 고정을 푸세요: {names}</translation>
    </message>
    <message>
      <source>Move path point</source>
      <translation>경로 점 이동</translation>
    </message>
    <message>
      <source>Move the keyboard through the docks and back to the level</source>
      <translation>키보드 포커스를 패널마다 차례로 옮긴 뒤 레벨로 되돌립니다</translation>
    </message>
    <message>
      <source>Move the selection down</source>
      <translation>선택 항목을 아래로 내립니다</translation>
    </message>
    <message>
      <source>Move the selection to the clipboard</source>
      <translation>선택 항목을 클립보드로 옮깁니다</translation>
    </message>
    <message>
      <source>Move the selection up</source>
      <translation>선택 항목을 위로 올립니다</translation>
    </message>
    <message>
      <source>Move the starts until the bots' games come out even. Above 1,500 tiles or 8 players, only if asked</source>
      <translation>봇의 승률이 고르게 될 때까지 시작 위치를 옮깁니다. 타일이 1,500개를 넘거나 플레이어가 8명을 넘으면 요청할 때만 옮깁니다</translation>
    </message>
    <message>
      <source>Move the unpinned starts until the bots' games come out even</source>
      <translation>봇들의 승률이 고르게 될 때까지 고정되지 않은 시작 위치를 옮깁니다</translation>
    </message>
    <message>
      <source>Move to layer</source>
      <translation>레이어로 옮기기</translation>
    </message>
    <message>
      <source>Move: Box</source>
      <translation>이동: 상자</translation>
    </message>
    <message>
      <source>Move: Goal</source>
      <translation>이동: 목표</translation>
    </message>
    <message>
      <source>Move: Player</source>
      <translation>이동: 플레이어</translation>
    </message>
    <message>
      <source>Moves</source>
      <translation>수순</translation>
    </message>
    <message>
      <source>Moves a second</source>
      <translation>초당 이동 수</translation>
    </message>
    <message>
      <source>Multiplies the rainfall</source>
      <translation>강수량에 곱하는 값</translation>
    </message>
    <message>
      <source>My Games</source>
      <translation>내 게임</translation>
    </message>
    <message>
      <source>My best</source>
      <translation>내 최고 기록</translation>
    </message>
    <message>
      <source>My game</source>
      <translation>내 게임</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>이름</translation>
    </message>
    <message>
      <source>Name Position</source>
      <translation>국면 이름 짓기</translation>
    </message>
    <message>
      <source>Name Position…</source>
      <translation>국면 이름 짓기…</translation>
    </message>
    <message>
      <source>Name Solution</source>
      <translation>풀이 이름 지정</translation>
    </message>
    <message>
      <source>Name Solution…</source>
      <translation>풀이 이름 지정…</translation>
    </message>
    <message>
      <source>Name solution</source>
      <translation>풀이 이름 지정</translation>
    </message>
    <message>
      <source>Name this floor, and choose its walls</source>
      <translation>이 층의 이름을 짓고 벽 모양을 고릅니다</translation>
    </message>
    <message>
      <source>Named place</source>
      <translation>이름 붙인 장소</translation>
    </message>
    <message>
      <source>Names</source>
      <translation>이름</translation>
    </message>
    <message>
      <source>Names for players</source>
      <translation>플레이어용 이름</translation>
    </message>
    <message>
      <source>Names of layers, with commas between them</source>
      <translation>쉼표로 구분한 레이어 이름</translation>
    </message>
    <message>
      <source>Near the start</source>
      <translation>시작 가까이</translation>
    </message>
    <message>
      <source>Nearest to {value:.0f}</source>
      <translation>{value:.0f}에 가까운 순</translation>
    </message>
    <message>
      <source>Neighbour</source>
      <translation>이웃 타일</translation>
    </message>
    <message>
      <source>Net to fold</source>
      <translation>접는 전개도</translation>
    </message>
    <message>
      <source>Never</source>
      <translation>안 함</translation>
    </message>
    <message>
      <source>New</source>
      <translation>새로 만들기</translation>
    </message>
    <message>
      <source>New Game</source>
      <translation>새 게임</translation>
    </message>
    <message>
      <source>New Level from Position</source>
      <translation>현재 국면으로 새 레벨 만들기</translation>
    </message>
    <message>
      <source>New Plan</source>
      <translation>새 구상도</translation>
    </message>
    <message>
      <source>New Plan…</source>
      <translation>새 구상도…</translation>
    </message>
    <message>
      <source>New keys</source>
      <translation>새 단축키</translation>
    </message>
    <message>
      <source>New level from position</source>
      <translation>현재 국면으로 새 레벨 만들기</translation>
    </message>
    <message>
      <source>New of This Kind</source>
      <translation>같은 종류로 새로 만들기</translation>
    </message>
    <message>
      <source>New plan</source>
      <translation>새 구상도</translation>
    </message>
    <message>
      <source>New {kind}</source>
      <translation>새 {kind}</translation>
    </message>
    <message>
      <source>Next Level</source>
      <translation>다음 레벨</translation>
    </message>
    <message>
      <source>Next Pentagon</source>
      <translation>다음 오각형</translation>
    </message>
    <message>
      <source>Next Tab</source>
      <translation>다음 탭</translation>
    </message>
    <message>
      <source>Next level</source>
      <translation>다음 레벨</translation>
    </message>
    <message>
      <source>Next to</source>
      <translation>이웃</translation>
    </message>
    <message>
      <source>Next to it</source>
      <translation>이웃</translation>
    </message>
    <message>
      <source>No</source>
      <translation>아니요</translation>
    </message>
    <message>
      <source>No Edge Toward</source>
      <translation>경계 없이 이어질 대상</translation>
    </message>
    <message>
      <source>No Paint</source>
      <translation>칠 벗기기</translation>
    </message>
    <message>
      <source>No Shortcut</source>
      <translation>단축키 없음</translation>
    </message>
    <message>
      <source>No Sprite</source>
      <translation>스프라이트 없음</translation>
    </message>
    <message>
      <source>No attempts were imported.</source>
      <translation>시도를 가져오지 못했습니다.</translation>
    </message>
    <message>
      <source>No box can be pushed</source>
      <translation>밀 수 있는 상자가 없습니다</translation>
    </message>
    <message>
      <source>No box can be pushed to the marked goal.</source>
      <translation>표시된 목표로는 어떤 상자도 밀 수 없습니다.</translation>
    </message>
    <message>
      <source>No box can be pushed to the {count} marked goals.</source>
      <translation>표시된 목표 {count}개로는 어떤 상자도 밀 수 없습니다.</translation>
    </message>
    <message>
      <source>No chain of links leads to this map from the start</source>
      <translation>시작 지점에서 이 맵으로 이어지는 연결이 없습니다</translation>
    </message>
    <message>
      <source>No changes were taken from {name}.</source>
      <translation>{name}에서 변경 내용을 가져오지 못했습니다.</translation>
    </message>
    <message>
      <source>No command has those words.</source>
      <translation>일치하는 명령이 없습니다.</translation>
    </message>
    <message>
      <source>No corridor grazes a room or runs beside another</source>
      <translation>복도가 방을 스치거나 다른 복도와 나란히 붙지 않게 합니다</translation>
    </message>
    <message>
      <source>No goal can be reached from this start: {thing}</source>
      <translation>이 시작점에서는 어느 목표에도 갈 수 없습니다: {thing}</translation>
    </message>
    <message>
      <source>No ground</source>
      <translation>지면 없음</translation>
    </message>
    <message>
      <source>No hint: the search gave up from this position.</source>
      <translation>힌트 없음: 이 국면에서는 탐색을 포기했습니다.</translation>
    </message>
    <message>
      <source>No hint: {why}.</source>
      <translation>힌트 없음: {why}.</translation>
    </message>
    <message>
      <source>No level is a duplicate of another</source>
      <translation>중복된 레벨이 없습니다</translation>
    </message>
    <message>
      <source>No level matches.</source>
      <translation>일치하는 레벨이 없습니다.</translation>
    </message>
    <message>
      <source>No longer solvable since move {move} or earlier.</source>
      <translation>{move}번째 이동 또는 그 이전부터 풀 수 없게 되었습니다.</translation>
    </message>
    <message>
      <source>No longer solvable since move {move}.</source>
      <translation>{move}번째 이동부터 풀 수 없게 되었습니다.</translation>
    </message>
    <message>
      <source>No map has a cell to stand on</source>
      <translation>설 수 있는 칸이 있는 맵이 없습니다</translation>
    </message>
    <message>
      <source>No more than this on one floor</source>
      <translation>한 층에 이보다 많이 놓이지 않습니다</translation>
    </message>
    <message>
      <source>No order of pushes solves it</source>
      <translation>어떤 순서로 밀어도 풀리지 않습니다</translation>
    </message>
    <message>
      <source>No other parameters suit the theme clearly better.</source>
      <translation>테마에 뚜렷이 더 잘 맞는 다른 매개변수가 없습니다.</translation>
    </message>
    <message>
      <source>No other solution has as few pushes, their order aside.</source>
      <translation>순서만 다른 것을 빼면 밀기 수가 같은 다른 풀이는 없습니다.</translation>
    </message>
    <message>
      <source>No player comes to “{name}” with the key “{key}”</source>
      <translation>열쇠 “{key}”을(를) 가지고 “{name}”에 올 수 없습니다</translation>
    </message>
    <message>
      <source>No problems</source>
      <translation>문제 없음</translation>
    </message>
    <message>
      <source>No problems. Checks run as you draw.</source>
      <translation>문제가 없습니다. 그리는 동안 계속 검사합니다.</translation>
    </message>
    <message>
      <source>No program was found that opens {name}</source>
      <translation>{name}을(를) 열 프로그램을 찾지 못했습니다</translation>
    </message>
    <message>
      <source>No recent files</source>
      <translation>최근 파일 없음</translation>
    </message>
    <message>
      <source>No recovery copy was made. {why}</source>
      <translation>복구용 사본을 만들지 못했습니다. {why}</translation>
    </message>
    <message>
      <source>No region</source>
      <translation>지역 없음</translation>
    </message>
    <message>
      <source>No resource</source>
      <translation>자원 없음</translation>
    </message>
    <message>
      <source>No route</source>
      <translation>공략 경로 없음</translation>
    </message>
    <message>
      <source>No saved versions yet</source>
      <translation>저장된 버전 없음</translation>
    </message>
    <message>
      <source>No section has all those words.</source>
      <translation>그 낱말이 모두 들어 있는 절이 없습니다.</translation>
    </message>
    <message>
      <source>No shorter solution was found</source>
      <translation>더 짧은 풀이를 찾지 못했습니다</translation>
    </message>
    <message>
      <source>No small change was found that keeps the intents.</source>
      <translation>의도를 지키는 작은 변경을 찾지 못했습니다.</translation>
    </message>
    <message>
      <source>No snapping</source>
      <translation>스냅 없음</translation>
    </message>
    <message>
      <source>No solution has fewer than {bound}, after {nodes:,} positions.</source>
      <translation>국면 {nodes:,}개 탐색. {bound}보다 짧은 풀이는 없습니다.</translation>
    </message>
    <message>
      <source>No solution so far.</source>
      <translation>아직 풀이를 찾지 못했습니다.</translation>
    </message>
    <message>
      <source>No solutions yet. Play the level, and store your win.</source>
      <translation>아직 풀이가 없습니다. 레벨을 풀고 풀이를 저장해 보세요.</translation>
    </message>
    <message>
      <source>No suggestions: {why}.</source>
      <translation>제안이 없습니다: {why}.</translation>
    </message>
    <message>
      <source>No target</source>
      <translation>목표 난이도 없음</translation>
    </message>
    <message>
      <source>No tester’s attempts at this board. Choose Sokoban &gt; Publish for Testers, and import the files that come back.</source>
      <translation>이 보드에는 테스터의 시도가 없습니다. 소코반 &gt; 테스터에게 배포를 고르고, 돌아온 파일을 가져오세요.</translation>
    </message>
    <message>
      <source>No type</source>
      <translation>유형 없음</translation>
    </message>
    <message>
      <source>No verdict</source>
      <translation>판정 불가</translation>
    </message>
    <message>
      <source>No walls can be tried: {why}.</source>
      <translation>벽을 시험할 수 없습니다: {why}.</translation>
    </message>
    <message>
      <source>No way leads from the start to: {names}</source>
      <translation>시작에서 다음 방으로 가는 길이 없습니다: {names}</translation>
    </message>
    <message>
      <source>No way leads from there to here</source>
      <translation>그곳에서 여기로 오는 길이 없습니다</translation>
    </message>
    <message>
      <source>No way to tile {tile}</source>
      <translation>타일 {tile}까지 가는 길이 없습니다</translation>
    </message>
    <message>
      <source>No.</source>
      <translation>번호</translation>
    </message>
    <message>
      <source>Nobody</source>
      <translation>주인 없음</translation>
    </message>
    <message>
      <source>Nobody sees past it</source>
      <translation>그 너머를 볼 수 없습니다</translation>
    </message>
    <message>
      <source>Noise</source>
      <translation>노이즈</translation>
    </message>
    <message>
      <source>None</source>
      <translation>없음</translation>
    </message>
    <message>
      <source>None of the game's pictures was found, such as {path}</source>
      <translation>{path} 등 게임의 그림을 하나도 찾지 못했습니다</translation>
    </message>
    <message>
      <source>None: drawn by hand</source>
      <translation>없음: 직접 그리기</translation>
    </message>
    <message>
      <source>None: it lies flat</source>
      <translation>없음: 바닥에 깔림</translation>
    </message>
    <message>
      <source>None: only the scene and its module</source>
      <translation>없음: 장면과 모듈만</translation>
    </message>
    <message>
      <source>North</source>
      <translation>북쪽</translation>
    </message>
    <message>
      <source>Not Now</source>
      <translation>나중에</translation>
    </message>
    <message>
      <source>Not changed: {why}</source>
      <translation>변경하지 못했습니다: {why}</translation>
    </message>
    <message>
      <source>Not checked</source>
      <translation>검사하지 않음</translation>
    </message>
    <message>
      <source>Not known: neither a proof nor a bypass was found.</source>
      <translation>알 수 없음: 증명도 우회도 찾지 못했습니다.</translation>
    </message>
    <message>
      <source>Not part of this export, and left unchanged: {names}</source>
      <translation>이번 내보내기에 속하지 않아 그대로 두었습니다: {names}</translation>
    </message>
    <message>
      <source>Not playable yet</source>
      <translation>아직 플레이할 수 없음</translation>
    </message>
    <message>
      <source>Not quite as asked: {why}.</source>
      <translation>요청과 조금 다릅니다: {why}.</translation>
    </message>
    <message>
      <source>Not saved yet</source>
      <translation>아직 저장하지 않음</translation>
    </message>
    <message>
      <source>Not sure. Perhaps: {what}</source>
      <translation>확실하지 않음. 추측: {what}</translation>
    </message>
    <message>
      <source>Not taken: {edit}. An export asks before it replaces {name}</source>
      <translation>가져오지 못함: {edit}. 내보낼 때 {name} 파일을 바꾸기 전에 묻습니다</translation>
    </message>
    <message>
      <source>Note</source>
      <translation>메모</translation>
    </message>
    <message>
      <source>Notes</source>
      <translation>설명</translation>
    </message>
    <message>
      <source>Nothing</source>
      <translation>없음</translation>
    </message>
    <message>
      <source>Nothing found</source>
      <translation>찾지 못했습니다</translation>
    </message>
    <message>
      <source>Nothing has changed.</source>
      <translation>바뀐 것이 없습니다.</translation>
    </message>
    <message>
      <source>Nothing has those words.</source>
      <translation>일치하는 것이 없습니다.</translation>
    </message>
    <message>
      <source>Nothing is known to block the way. Choose what blocks, or set the option blocking</source>
      <translation>길을 막는 것이 무엇인지 알 수 없습니다. 길을 막는 것을 고르거나 blocking 옵션을 지정하세요</translation>
    </message>
    <message>
      <source>Nothing is on this cell</source>
      <translation>이 칸에는 아무것도 없습니다</translation>
    </message>
    <message>
      <source>Nothing opens {thing}</source>
      <translation>{thing}을(를) 여는 것이 없습니다</translation>
    </message>
    <message>
      <source>Nothing was found in so big a level. Select an area and click Keep Going.</source>
      <translation>레벨이 커서 아무것도 찾지 못했습니다. 영역을 선택하고 계속 찾기를 클릭하세요.</translation>
    </message>
    <message>
      <source>Nothing was found. A selection, locks and symmetry limit what may change.</source>
      <translation>찾지 못했습니다. 선택 영역, 잠근 칸, 대칭이 바꿀 수 있는 칸을 제한합니다.</translation>
    </message>
    <message>
      <source>Nothing was found. Change a square by hand, and then click Keep Going.</source>
      <translation>찾지 못했습니다. 칸 하나를 직접 바꾼 다음 계속 찾기를 클릭하세요.</translation>
    </message>
    <message>
      <source>Now click where the route ends</source>
      <translation>이제 경로가 끝나는 곳을 클릭하세요</translation>
    </message>
    <message>
      <source>Number</source>
      <translation>번호</translation>
    </message>
    <message>
      <source>Number and name the rooms that the players know</source>
      <translation>플레이어가 아는 방에 번호와 이름을 붙입니다</translation>
    </message>
    <message>
      <source>Number the Rooms</source>
      <translation>방에 번호 매기기</translation>
    </message>
    <message>
      <source>Number the objects in the order that they are drawn</source>
      <translation>그려지는 순서대로 개체에 번호를 표시합니다</translation>
    </message>
    <message>
      <source>Number the rooms</source>
      <translation>방에 번호 매기기</translation>
    </message>
    <message>
      <source>Number the rooms as the key does</source>
      <translation>안내와 같은 번호를 방에 표시합니다</translation>
    </message>
    <message>
      <source>Numbers, titles and authors</source>
      <translation>번호, 제목, 만든 이</translation>
    </message>
    <message>
      <source>OK</source>
      <translation>확인</translation>
    </message>
    <message>
      <source>Objects</source>
      <translation>개체</translation>
    </message>
    <message>
      <source>Objects come to rest on whatever is under them</source>
      <translation>개체가 바로 아래에 있는 것 위에 놓입니다</translation>
    </message>
    <message>
      <source>Of a step onto it; at 0 nobody can cross it</source>
      <translation>이 타일로 한 걸음 옮기는 비용. 0이면 아무도 지날 수 없습니다</translation>
    </message>
    <message>
      <source>Of each facing</source>
      <translation>방향마다의 수</translation>
    </message>
    <message>
      <source>Of the axis, in degrees; more makes harsher seasons</source>
      <translation>자전축의 각도. 클수록 계절 차이가 심해집니다</translation>
    </message>
    <message>
      <source>Of the page’s buttons and messages</source>
      <translation>페이지의 버튼과 메시지에 쓰는 언어</translation>
    </message>
    <message>
      <source>Of the selection, or else of the level and its solutions; in play, of the view</source>
      <translation>선택 영역에, 없으면 레벨과 그 풀이에 적용합니다. 플레이 중에는 화면에만 적용합니다</translation>
    </message>
    <message>
      <source>Of the walls and the goals</source>
      <translation>벽과 목표의 대칭</translation>
    </message>
    <message>
      <source>Off the map: {thing}</source>
      <translation>맵 밖에 있음: {thing}</translation>
    </message>
    <message>
      <source>Offer small changes after which every solution needs what the level is about</source>
      <translation>모든 풀이가 레벨의 의도를 따르게 하는 작은 변경을 제안합니다</translation>
    </message>
    <message>
      <source>Offer small changes that give this level a solution</source>
      <translation>이 레벨을 풀 수 있게 하는 작은 변경을 제안합니다</translation>
    </message>
    <message>
      <source>Offer small changes that make this level easier</source>
      <translation>이 레벨을 더 쉽게 하는 작은 변경을 제안합니다</translation>
    </message>
    <message>
      <source>Offer small changes that make this level harder</source>
      <translation>이 레벨을 더 어렵게 하는 작은 변경을 제안합니다</translation>
    </message>
    <message>
      <source>Offer this level without the floor and the boxes that do not matter</source>
      <translation>필요 없는 바닥과 상자를 뺀 레벨을 제안합니다</translation>
    </message>
    <message>
      <source>On a canvas: the wheel zooms, the middle button or Space pans, the right button erases, Esc cancels a drag, and the arrows and Enter stand in for the pointer.</source>
      <translation>캔버스에서 휠은 확대/축소, 가운데 버튼이나 Space는 화면 이동, 오른쪽 버튼은 지우기, Esc는 드래그 취소입니다. 방향키와 Enter로 포인터를 대신할 수 있습니다.</translation>
    </message>
    <message>
      <source>On a river</source>
      <translation>강가</translation>
    </message>
    <message>
      <source>On floor</source>
      <translation>있는 층</translation>
    </message>
    <message>
      <source>On one tile: {thing} and {other}</source>
      <translation>한 타일에 겹침: {thing}, {other}</translation>
    </message>
    <message>
      <source>On the pages after the map</source>
      <translation>맵 다음 쪽에</translation>
    </message>
    <message>
      <source>One Move Back</source>
      <translation>한 수 뒤로</translation>
    </message>
    <message>
      <source>One Move On</source>
      <translation>한 수 앞으로</translation>
    </message>
    <message>
      <source>One inch to a square</source>
      <translation>한 칸에 1인치</translation>
    </message>
    <message>
      <source>One of your own types, which gives it that type's fields</source>
      <translation>직접 만든 유형입니다. 그 유형의 필드를 갖게 됩니다</translation>
    </message>
    <message>
      <source>One on each line</source>
      <translation>한 줄에 하나씩</translation>
    </message>
    <message>
      <source>One piece each</source>
      <translation>한 덩어리씩</translation>
    </message>
    <message>
      <source>One tile</source>
      <translation>타일 하나</translation>
    </message>
    <message>
      <source>One way</source>
      <translation>일방통행</translation>
    </message>
    <message>
      <source>Only Pentagons</source>
      <translation>오각형만 강조</translation>
    </message>
    <message>
      <source>Only terrain that blocks sight gets a wall. Tokens can cross all the rest.</source>
      <translation>시야를 막는 지형에만 벽이 생깁니다. 나머지는 토큰이 모두 지나갈 수 있습니다.</translation>
    </message>
    <message>
      <source>Only what the players can reach and see without finding a secret</source>
      <translation>플레이어가 비밀을 찾지 않고도 가거나 볼 수 있는 것만 담습니다</translation>
    </message>
    <message>
      <source>Only {placed} of {wanted} players have a start</source>
      <translation>플레이어 {wanted}명 중 {placed}명에게만 시작 위치가 있습니다</translation>
    </message>
    <message>
      <source>Open</source>
      <translation>열기</translation>
    </message>
    <message>
      <source>Open My Folder…</source>
      <translation>내 폴더 열기…</translation>
    </message>
    <message>
      <source>Open Plan…</source>
      <translation>구상도 열기…</translation>
    </message>
    <message>
      <source>Open Recent</source>
      <translation>최근 파일 열기</translation>
    </message>
    <message>
      <source>Open Tiles</source>
      <translation>타일 열기</translation>
    </message>
    <message>
      <source>Open Tiles…</source>
      <translation>타일 열기…</translation>
    </message>
    <message>
      <source>Open a Theme</source>
      <translation>테마 열기</translation>
    </message>
    <message>
      <source>Open a Theme…</source>
      <translation>테마 열기…</translation>
    </message>
    <message>
      <source>Open a picture of tiles, or a tileset of Tiled.</source>
      <translation>타일 그림이나 Tiled 타일셋을 여세요.</translation>
    </message>
    <message>
      <source>Open documents</source>
      <translation>열린 문서</translation>
    </message>
    <message>
      <source>Open documents or level files</source>
      <translation>문서나 레벨 파일을 엽니다</translation>
    </message>
    <message>
      <source>Open in Tiled</source>
      <translation>Tiled에서 열기</translation>
    </message>
    <message>
      <source>Open one example of each kind</source>
      <translation>종류별 예제를 하나씩 엽니다</translation>
    </message>
    <message>
      <source>Open the Example</source>
      <translation>예제 열기</translation>
    </message>
    <message>
      <source>Open the Examples</source>
      <translation>예제 열기</translation>
    </message>
    <message>
      <source>Open the scene with the exact order and the x + y order taking turns</source>
      <translation>장면을 열 때 정확한 순서와 x + y 순서를 번갈아 표시합니다</translation>
    </message>
    <message>
      <source>Open the selected map in Tiled, or its project in LDtk</source>
      <translation>선택한 맵을 Tiled에서, 또는 그 프로젝트를 LDtk에서 엽니다</translation>
    </message>
    <message>
      <source>Open this floor as an isometric scene of its own</source>
      <translation>이 층을 별도의 아이소메트릭 장면으로 엽니다</translation>
    </message>
    <message>
      <source>Open {kind} Folder…</source>
      <translation>{kind} 폴더 열기…</translation>
    </message>
    <message>
      <source>Opened</source>
      <translation>문서 열기</translation>
    </message>
    <message>
      <source>Opening {name}</source>
      <translation>{name} 여는 중</translation>
    </message>
    <message>
      <source>Openness %</source>
      <translation>개방도 %</translation>
    </message>
    <message>
      <source>Open…</source>
      <translation>열기…</translation>
    </message>
    <message>
      <source>Optimise</source>
      <translation>최적화</translation>
    </message>
    <message>
      <source>Optimise All</source>
      <translation>모두 최적화</translation>
    </message>
    <message>
      <source>Optimise Moves</source>
      <translation>이동 최적화</translation>
    </message>
    <message>
      <source>Optimise Pushes</source>
      <translation>밀기 최적화</translation>
    </message>
    <message>
      <source>Optimise all</source>
      <translation>모두 최적화</translation>
    </message>
    <message>
      <source>Optimise solution</source>
      <translation>풀이 최적화</translation>
    </message>
    <message>
      <source>Optimise the selected solutions together, by any count and over a range of pushes</source>
      <translation>선택한 풀이들을 원하는 기준과 밀기 구간으로 함께 최적화합니다</translation>
    </message>
    <message>
      <source>Optimised {moves}/{pushes}</source>
      <translation>최적화 {moves}/{pushes}</translation>
    </message>
    <message>
      <source>Optimise…</source>
      <translation>최적화…</translation>
    </message>
    <message>
      <source>Optimising</source>
      <translation>최적화 중</translation>
    </message>
    <message>
      <source>Optimising levels</source>
      <translation>레벨 최적화 중</translation>
    </message>
    <message>
      <source>Optimising: {size} so far</source>
      <translation>최적화 중: 현재 {size}</translation>
    </message>
    <message>
      <source>Order</source>
      <translation>순서</translation>
    </message>
    <message>
      <source>Ore</source>
      <translation>광석</translation>
    </message>
    <message>
      <source>Other games</source>
      <translation>다른 게임</translation>
    </message>
    <message>
      <source>Out of reach on {terrain}: {thing}</source>
      <translation>{terrain} 위에 있어 닿을 수 없음: {thing}</translation>
    </message>
    <message>
      <source>Outlines</source>
      <translation>윤곽선</translation>
    </message>
    <message>
      <source>Over the player</source>
      <translation>플레이어 위</translation>
    </message>
    <message>
      <source>Overlays</source>
      <translation>오버레이</translation>
    </message>
    <message>
      <source>Overwrite</source>
      <translation>덮어쓰기</translation>
    </message>
    <message>
      <source>Owner</source>
      <translation>소유자</translation>
    </message>
    <message>
      <source>PDF with a key</source>
      <translation>방 안내가 있는 PDF</translation>
    </message>
    <message>
      <source>PNG picture</source>
      <translation>PNG 그림</translation>
    </message>
    <message>
      <source>Pacing</source>
      <translation>완급</translation>
    </message>
    <message>
      <source>Pack</source>
      <translation>레벨 모음</translation>
    </message>
    <message>
      <source>Pack Table</source>
      <translation>모음 표</translation>
    </message>
    <message>
      <source>Pack Table…</source>
      <translation>모음 표…</translation>
    </message>
    <message>
      <source>Packing the goals</source>
      <translation>목표 채우는 중</translation>
    </message>
    <message>
      <source>Page {number}</source>
      <translation>{number}쪽</translation>
    </message>
    <message>
      <source>Paint Owner</source>
      <translation>소유자 칠하기</translation>
    </message>
    <message>
      <source>Paint Region</source>
      <translation>지역 칠하기</translation>
    </message>
    <message>
      <source>Paint Resource</source>
      <translation>자원 칠하기</translation>
    </message>
    <message>
      <source>Paint Room</source>
      <translation>방 칠하기</translation>
    </message>
    <message>
      <source>Paint With</source>
      <translation>칠할 재료</translation>
    </message>
    <message>
      <source>Paint a joined area of ground</source>
      <translation>이어진 지면을 한 번에 칠합니다</translation>
    </message>
    <message>
      <source>Paint a line of ground</source>
      <translation>지면을 직선으로 칠합니다</translation>
    </message>
    <message>
      <source>Paint a rectangle of ground</source>
      <translation>지면을 사각형으로 칠합니다</translation>
    </message>
    <message>
      <source>Paint a rectangle; Shift paints its outline</source>
      <translation>사각형을 칠합니다. Shift를 누르면 테두리만 칠합니다</translation>
    </message>
    <message>
      <source>Paint all joined tiles of one kind</source>
      <translation>이어진 같은 종류의 타일을 모두 칠합니다</translation>
    </message>
    <message>
      <source>Paint all like squares that join</source>
      <translation>이어진 같은 종류의 칸을 모두 칠합니다</translation>
    </message>
    <message>
      <source>Paint bare floor</source>
      <translation>빈 바닥을 칠합니다</translation>
    </message>
    <message>
      <source>Paint boxes</source>
      <translation>상자를 칠합니다</translation>
    </message>
    <message>
      <source>Paint freehand, or drag a piece to move it; the right button erases</source>
      <translation>자유롭게 칠하거나 말을 끌어 옮깁니다. 오른쪽 버튼은 지웁니다</translation>
    </message>
    <message>
      <source>Paint goals</source>
      <translation>목표를 칠합니다</translation>
    </message>
    <message>
      <source>Paint room</source>
      <translation>방 칠하기</translation>
    </message>
    <message>
      <source>Paint the chosen tiles. Shift+click picks some up; the right button frees a cell</source>
      <translation>고른 타일을 칠합니다. Shift+클릭은 타일을 집고, 오른쪽 버튼은 칸을 테마에 다시 맡깁니다</translation>
    </message>
    <message>
      <source>Paint the ground freehand</source>
      <translation>지면을 자유롭게 칠합니다</translation>
    </message>
    <message>
      <source>Paint the ground with this</source>
      <translation>이 재질로 지면을 칠합니다</translation>
    </message>
    <message>
      <source>Paint tiles; the right button paints rock</source>
      <translation>타일을 칠합니다. 오른쪽 버튼은 바위를 칠합니다</translation>
    </message>
    <message>
      <source>Paint walls</source>
      <translation>벽을 칠합니다</translation>
    </message>
    <message>
      <source>Paint with</source>
      <translation>칠할 재료</translation>
    </message>
    <message>
      <source>Paint with this terrain</source>
      <translation>이 지형으로 칠합니다</translation>
    </message>
    <message>
      <source>Paler where the bots' games differ</source>
      <translation>게임마다 결과가 다른 곳은 옅게 표시됩니다</translation>
    </message>
    <message>
      <source>Palette</source>
      <translation>팔레트</translation>
    </message>
    <message>
      <source>Palms</source>
      <translation>야자나무</translation>
    </message>
    <message>
      <source>Paper</source>
      <translation>용지</translation>
    </message>
    <message>
      <source>Part the land into named regions, along rivers and ranges</source>
      <translation>강과 산맥을 따라 땅을 이름 있는 지역으로 나눕니다</translation>
    </message>
    <message>
      <source>Passage</source>
      <translation>통로</translation>
    </message>
    <message>
      <source>Passage {id}</source>
      <translation>통로 {id}</translation>
    </message>
    <message>
      <source>Passages</source>
      <translation>통로</translation>
    </message>
    <message>
      <source>Passages are {passage} wide. Walls are {across} thick across and {down} down</source>
      <translation>통로 너비는 {passage}, 벽 두께는 가로 {across}, 세로 {down}입니다</translation>
    </message>
    <message>
      <source>Paste</source>
      <translation>붙여넣기</translation>
    </message>
    <message>
      <source>Paste level</source>
      <translation>레벨 붙여넣기</translation>
    </message>
    <message>
      <source>Paste {count} levels</source>
      <translation>레벨 {count}개 붙여넣기</translation>
    </message>
    <message>
      <source>Pasted move {move} is illegal; the rest are left out</source>
      <translation>붙여 넣은 {move}번째 이동이 규칙에 어긋나 나머지는 제외했습니다</translation>
    </message>
    <message>
      <source>Pasting</source>
      <translation>붙여 넣는 중</translation>
    </message>
    <message>
      <source>Path</source>
      <translation>경로</translation>
    </message>
    <message>
      <source>Paths and the figure go over its top</source>
      <translation>경로와 인물이 그 위로 지나갑니다</translation>
    </message>
    <message>
      <source>Paths cross in {count:,} places; only some were checked</source>
      <translation>경로가 {count:,}곳에서 교차합니다. 일부만 검사했습니다</translation>
    </message>
    <message>
      <source>Paths go over its top, as over a bridge</source>
      <translation>다리처럼 경로가 그 위로 지나갑니다</translation>
    </message>
    <message>
      <source>Paths, and the figure in play, can go over it</source>
      <translation>경로와 플레이 중인 인물이 그 위를 지나갈 수 있습니다</translation>
    </message>
    <message>
      <source>Pattern</source>
      <translation>무늬</translation>
    </message>
    <message>
      <source>Peak</source>
      <translation>봉우리</translation>
    </message>
    <message>
      <source>Pentagon</source>
      <translation>오각형</translation>
    </message>
    <message>
      <source>Person</source>
      <translation>사람</translation>
    </message>
    <message>
      <source>Pick a case below, and click its tile. Shift adds it as a variant.</source>
      <translation>아래에서 경우를 고르고 그 타일을 클릭하세요. Shift를 누르면 변형으로 추가됩니다.</translation>
    </message>
    <message>
      <source>Pick a room or a thing; drag to move it, or drag a room's grips to resize it</source>
      <translation>방이나 요소를 선택합니다. 드래그하면 이동하고, 방의 핸들을 드래그하면 크기가 바뀝니다</translation>
    </message>
    <message>
      <source>Pick a room, choose Save as Template, and keep it in your library.</source>
      <translation>방을 선택하고 템플릿으로 저장을 골라 라이브러리에 보관하세요.</translation>
    </message>
    <message>
      <source>Picture</source>
      <translation>그림</translation>
    </message>
    <message>
      <source>Picture {number}</source>
      <translation>그림 {number}</translation>
    </message>
    <message>
      <source>Pictures</source>
      <translation>그림</translation>
    </message>
    <message>
      <source>Pictures and tilesets of Tiled</source>
      <translation>그림과 Tiled 타일셋</translation>
    </message>
    <message>
      <source>Pieces</source>
      <translation>조각</translation>
    </message>
    <message>
      <source>Pieces of rock that one can walk all the way round</source>
      <translation>둘레를 한 바퀴 돌 수 있는 바위 덩어리의 수입니다</translation>
    </message>
    <message>
      <source>Pillar</source>
      <translation>기둥</translation>
    </message>
    <message>
      <source>Pillar height</source>
      <translation>기둥 높이</translation>
    </message>
    <message>
      <source>Pillars</source>
      <translation>기둥</translation>
    </message>
    <message>
      <source>Pin Room</source>
      <translation>방 고정</translation>
    </message>
    <message>
      <source>Pin room</source>
      <translation>방 고정</translation>
    </message>
    <message>
      <source>Pine</source>
      <translation>소나무</translation>
    </message>
    <message>
      <source>Pines</source>
      <translation>소나무</translation>
    </message>
    <message>
      <source>Pink Pentagons</source>
      <translation>분홍 오각형</translation>
    </message>
    <message>
      <source>Pink pentagons</source>
      <translation>분홍 오각형</translation>
    </message>
    <message>
      <source>Pinned</source>
      <translation>고정</translation>
    </message>
    <message>
      <source>Pit</source>
      <translation>구덩이</translation>
    </message>
    <message>
      <source>Pixels a tile</source>
      <translation>타일당 픽셀</translation>
    </message>
    <message>
      <source>Pixels across a tile's diamond</source>
      <translation>타일 마름모의 가로 픽셀 수</translation>
    </message>
    <message>
      <source>Pixels along a tile's side</source>
      <translation>타일 한 변의 픽셀 수</translation>
    </message>
    <message>
      <source>Pixels along a tile's side; 0 chooses a size that suits the map</source>
      <translation>타일 한 변의 픽셀 수. 0이면 맵에 알맞은 크기를 고릅니다</translation>
    </message>
    <message>
      <source>Pixels between two frames</source>
      <translation>프레임 사이의 픽셀 수</translation>
    </message>
    <message>
      <source>Pixels by which your own tiles are drawn lower than they were fitted</source>
      <translation>내 타일을 맞춘 위치보다 아래로 내려 그릴 픽셀 수</translation>
    </message>
    <message>
      <source>Pixels down a tile's diamond</source>
      <translation>타일 마름모의 세로 픽셀 수</translation>
    </message>
    <message>
      <source>Pixels for each pixel of the projection</source>
      <translation>투영의 1픽셀에 해당하는 픽셀 수</translation>
    </message>
    <message>
      <source>Pixels left of and above the first frame</source>
      <translation>첫 프레임의 왼쪽과 위쪽 픽셀 수</translation>
    </message>
    <message>
      <source>Pixels to a cell. A large game gets fewer</source>
      <translation>한 칸의 픽셀 수입니다. 큰 게임에서는 줄어듭니다</translation>
    </message>
    <message>
      <source>Pixels to a square, or fewer if the picture would be very large</source>
      <translation>한 칸의 픽셀 수. 그림이 너무 커지면 줄어듭니다</translation>
    </message>
    <message>
      <source>Pixels up for one unit of height</source>
      <translation>높이 1에 해당하는 픽셀 수</translation>
    </message>
    <message>
      <source>Place</source>
      <translation>놓기</translation>
    </message>
    <message>
      <source>Place Starts</source>
      <translation>시작 위치 배치</translation>
    </message>
    <message>
      <source>Place Starts…</source>
      <translation>시작 위치 배치…</translation>
    </message>
    <message>
      <source>Place a Prop</source>
      <translation>소품 놓기</translation>
    </message>
    <message>
      <source>Place a chest; the first on the lowest floor is the goal</source>
      <translation>상자를 놓습니다. 가장 낮은 층의 첫 상자가 목표입니다</translation>
    </message>
    <message>
      <source>Place a door that looks like wall</source>
      <translation>벽처럼 보이는 문을 놓습니다</translation>
    </message>
    <message>
      <source>Place a door that needs a key</source>
      <translation>열쇠가 필요한 문을 놓습니다</translation>
    </message>
    <message>
      <source>Place a fair start for each</source>
      <translation>플레이어마다 공평한 시작 위치를 배치합니다</translation>
    </message>
    <message>
      <source>Place a gate that a lever opens</source>
      <translation>레버로 여는 창살문을 놓습니다</translation>
    </message>
    <message>
      <source>Place a ladder to the floor below; with Shift, above</source>
      <translation>아래층으로 가는 사다리를 놓습니다. Shift를 누르면 위층으로 갑니다</translation>
    </message>
    <message>
      <source>Place a monster</source>
      <translation>몬스터를 놓습니다</translation>
    </message>
    <message>
      <source>Place a note that players do not see</source>
      <translation>플레이어에게 보이지 않는 메모를 놓습니다</translation>
    </message>
    <message>
      <source>Place a pit, which drops the player one way</source>
      <translation>플레이어가 한쪽으로만 떨어지는 구덩이를 놓습니다</translation>
    </message>
    <message>
      <source>Place a plain door</source>
      <translation>일반 문을 놓습니다</translation>
    </message>
    <message>
      <source>Place a portal; the next one, on any floor, is its other end</source>
      <translation>포털을 놓습니다. 어느 층이든 다음에 놓는 포털이 반대쪽 끝이 됩니다</translation>
    </message>
    <message>
      <source>Place a thing of a type that you have defined; again for the next type</source>
      <translation>직접 정의한 유형의 요소를 놓습니다. 다시 누르면 다음 유형으로 바뀝니다</translation>
    </message>
    <message>
      <source>Place a torch; below a wall, it hangs on it</source>
      <translation>횃불을 놓습니다. 벽 아래에 놓으면 벽에 걸립니다</translation>
    </message>
    <message>
      <source>Place a trap, which players do not see</source>
      <translation>플레이어에게 보이지 않는 함정을 놓습니다</translation>
    </message>
    <message>
      <source>Place all the starts again</source>
      <translation>모든 시작 위치 다시 배치</translation>
    </message>
    <message>
      <source>Place an item that crosses a terrain, such as a boat</source>
      <translation>배처럼 지형을 건너게 해 주는 아이템을 놓습니다</translation>
    </message>
    <message>
      <source>Place stairs to the floor below; with Shift, above</source>
      <translation>아래층으로 가는 계단을 놓습니다. Shift를 누르면 위층으로 갑니다</translation>
    </message>
    <message>
      <source>Place starts</source>
      <translation>시작 위치 배치</translation>
    </message>
    <message>
      <source>Place the key of a locked door</source>
      <translation>잠긴 문의 열쇠를 놓습니다</translation>
    </message>
    <message>
      <source>Place the lever of a gate</source>
      <translation>창살문의 레버를 놓습니다</translation>
    </message>
    <message>
      <source>Place the player</source>
      <translation>플레이어를 놓습니다</translation>
    </message>
    <message>
      <source>Place this piece of furniture. It stops nobody</source>
      <translation>이 가구를 놓습니다. 길을 막지는 않습니다</translation>
    </message>
    <message>
      <source>Place your own pictures, always drawn in the right order. Walk it and take it into your game.</source>
      <translation>내 그림을 놓으면 언제나 바른 순서로 그려집니다. 걸어 보고 내 게임으로 가져갑니다.</translation>
    </message>
    <message>
      <source>Place: {thing}</source>
      <translation>놓기: {thing}</translation>
    </message>
    <message>
      <source>Plain</source>
      <translation>무늬 없음</translation>
    </message>
    <message>
      <source>Plain JSON</source>
      <translation>일반 JSON</translation>
    </message>
    <message>
      <source>Plan</source>
      <translation>구상도</translation>
    </message>
    <message>
      <source>Plan a dungeon for my game</source>
      <translation>내 게임의 던전 계획하기</translation>
    </message>
    <message>
      <source>Planet</source>
      <translation>행성</translation>
    </message>
    <message>
      <source>Planned dungeon</source>
      <translation>계획한 던전</translation>
    </message>
    <message>
      <source>Plates</source>
      <translation>판</translation>
    </message>
    <message>
      <source>Plates make continents with a climate and rivers; noise makes simple islands</source>
      <translation>판은 기후와 강이 있는 대륙을, 노이즈는 단순한 섬을 만듭니다</translation>
    </message>
    <message>
      <source>Play</source>
      <translation>플레이</translation>
    </message>
    <message>
      <source>Play Paths</source>
      <translation>경로 재생</translation>
    </message>
    <message>
      <source>Play Solution</source>
      <translation>풀이 재생</translation>
    </message>
    <message>
      <source>Play Stored Moves</source>
      <translation>저장된 수순 재생</translation>
    </message>
    <message>
      <source>Play a Different Solution</source>
      <translation>다른 풀이 재생</translation>
    </message>
    <message>
      <source>Play a land-grab on this board, with people at this screen and bots</source>
      <translation>이 보드에서 한 화면의 사람들, 봇과 땅따먹기를 합니다</translation>
    </message>
    <message>
      <source>Play begins here.</source>
      <translation>여기서 플레이를 시작합니다.</translation>
    </message>
    <message>
      <source>Play cannot start here: {thing}</source>
      <translation>여기서는 시작할 수 없음: {thing}</translation>
    </message>
    <message>
      <source>Play ends here, and not at the first chest of the lowest floor that has one</source>
      <translation>상자가 있는 가장 낮은 층의 첫 상자 대신 여기서 끝납니다</translation>
    </message>
    <message>
      <source>Play from Here</source>
      <translation>여기서부터 플레이</translation>
    </message>
    <message>
      <source>Play in Isometric View</source>
      <translation>아이소메트릭 화면으로 플레이</translation>
    </message>
    <message>
      <source>Play in Reverse</source>
      <translation>거꾸로 플레이</translation>
    </message>
    <message>
      <source>Play or pause the generator's events</source>
      <translation>생성 과정을 재생하거나 일시 정지합니다</translation>
    </message>
    <message>
      <source>Play starts here, and not at the first stairs that lead nowhere</source>
      <translation>이어지는 곳이 없는 첫 계단 대신 여기서 시작합니다</translation>
    </message>
    <message>
      <source>Play starts in the picked room, and rolls add no other start</source>
      <translation>고른 방에서 시작하며, 다시 굴려도 다른 시작을 만들지 않습니다</translation>
    </message>
    <message>
      <source>Play the Commonest Mistake</source>
      <translation>가장 흔한 실수 재생</translation>
    </message>
    <message>
      <source>Play the bypass</source>
      <translation>우회 풀이 보기</translation>
    </message>
    <message>
      <source>Play the moves back, or pause</source>
      <translation>수순을 재생하거나 일시 정지합니다</translation>
    </message>
    <message>
      <source>Play while standing</source>
      <translation>서 있을 때도 재생</translation>
    </message>
    <message>
      <source>Play-Test</source>
      <translation>플레이 테스트</translation>
    </message>
    <message>
      <source>Player</source>
      <translation>플레이어</translation>
    </message>
    <message>
      <source>Player on a goal</source>
      <translation>목표 위 플레이어</translation>
    </message>
    <message>
      <source>Player {number}</source>
      <translation>플레이어 {number}</translation>
    </message>
    <message>
      <source>Players</source>
      <translation>플레이어</translation>
    </message>
    <message>
      <source>Players can then watch the stored solutions</source>
      <translation>플레이어가 저장된 풀이를 볼 수 있습니다</translation>
    </message>
    <message>
      <source>Players have to find it</source>
      <translation>플레이어가 찾아내야 합니다</translation>
    </message>
    <message>
      <source>Players' View</source>
      <translation>플레이어 시점</translation>
    </message>
    <message>
      <source>Players' View: tick Start for a thing on the players' side</source>
      <translation>플레이어 시점: 플레이어 쪽에 있는 사물의 ‘시작’을 켜세요</translation>
    </message>
    <message>
      <source>Players' version</source>
      <translation>플레이어용</translation>
    </message>
    <message>
      <source>Pointer</source>
      <translation>포인터</translation>
    </message>
    <message>
      <source>Polar ice</source>
      <translation>극지 얼음</translation>
    </message>
    <message>
      <source>Portal</source>
      <translation>포털</translation>
    </message>
    <message>
      <source>Position</source>
      <translation>위치</translation>
    </message>
    <message>
      <source>Position {number}</source>
      <translation>국면 {number}</translation>
    </message>
    <message>
      <source>Preparing the solver…</source>
      <translation>솔버 준비 중…</translation>
    </message>
    <message>
      <source>Preparing…</source>
      <translation>준비 중…</translation>
    </message>
    <message>
      <source>Preview</source>
      <translation>미리 보기</translation>
    </message>
    <message>
      <source>Previous Level</source>
      <translation>이전 레벨</translation>
    </message>
    <message>
      <source>Previous Tab</source>
      <translation>이전 탭</translation>
    </message>
    <message>
      <source>Previous level</source>
      <translation>이전 레벨</translation>
    </message>
    <message>
      <source>Print only these rooms, at an inch to a square: numbers or names, such as 3, 7</source>
      <translation>이 방들만 한 칸 1인치로 인쇄합니다. 번호나 이름(예: 3, 7)</translation>
    </message>
    <message>
      <source>Print the document</source>
      <translation>문서를 인쇄합니다</translation>
    </message>
    <message>
      <source>Printed {name}</source>
      <translation>{name} 인쇄됨</translation>
    </message>
    <message>
      <source>Printing {name}</source>
      <translation>{name} 인쇄 중</translation>
    </message>
    <message>
      <source>Print…</source>
      <translation>인쇄…</translation>
    </message>
    <message>
      <source>Probably: {what}</source>
      <translation>추정: {what}</translation>
    </message>
    <message>
      <source>Problem</source>
      <translation>문제</translation>
    </message>
    <message>
      <source>Problems</source>
      <translation>문제</translation>
    </message>
    <message>
      <source>Production</source>
      <translation>생산</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>진행률</translation>
    </message>
    <message>
      <source>Progress of the search</source>
      <translation>탐색 진행 상황</translation>
    </message>
    <message>
      <source>Projection</source>
      <translation>투영</translation>
    </message>
    <message>
      <source>Prop</source>
      <translation>소품</translation>
    </message>
    <message>
      <source>Properties</source>
      <translation>속성</translation>
    </message>
    <message>
      <source>Property name</source>
      <translation>속성 이름</translation>
    </message>
    <message>
      <source>Property value</source>
      <translation>속성 값</translation>
    </message>
    <message>
      <source>Props</source>
      <translation>소품</translation>
    </message>
    <message>
      <source>Props are found in samples, or cut from a sheet.</source>
      <translation>소품은 견본에서 찾거나 시트에서 잘라 냅니다.</translation>
    </message>
    <message>
      <source>Proved: every solution needs it.</source>
      <translation>증명됨: 모든 풀이가 이를 따릅니다.</translation>
    </message>
    <message>
      <source>Provinces</source>
      <translation>지방</translation>
    </message>
    <message>
      <source>Publish for Testers…</source>
      <translation>테스터에게 배포…</translation>
    </message>
    <message>
      <source>Pull Boxes by Hand</source>
      <translation>직접 상자 당기기</translation>
    </message>
    <message>
      <source>Pull the boxes to the dashed squares. Shift lets go.</source>
      <translation>상자를 점선 칸으로 당기세요. Shift를 누르면 놓습니다.</translation>
    </message>
    <message>
      <source>Pull the boxes to where they should start, and then choose Start Here.</source>
      <translation>상자를 시작할 자리까지 당긴 뒤 ‘여기서 시작’을 고르세요.</translation>
    </message>
    <message>
      <source>Pulling boxes away from their goals…</source>
      <translation>목표에서 상자를 끌어내는 중…</translation>
    </message>
    <message>
      <source>Push every box onto a goal. Swipe, or tap a square. Pinch to zoom.</source>
      <translation>모든 상자를 목표로 미세요. 쓸어 넘기거나 칸을 누르세요. 두 손가락으로 확대합니다.</translation>
    </message>
    <message>
      <source>Push every box onto a goal. Use the arrows or WASD, or click a square.</source>
      <translation>모든 상자를 목표로 미세요. 화살표 키나 WASD를 쓰거나 칸을 클릭하세요.</translation>
    </message>
    <message>
      <source>Push the marked box down.</source>
      <translation>표시된 상자를 아래로 미세요.</translation>
    </message>
    <message>
      <source>Push the marked box left.</source>
      <translation>표시된 상자를 왼쪽으로 미세요.</translation>
    </message>
    <message>
      <source>Push the marked box right.</source>
      <translation>표시된 상자를 오른쪽으로 미세요.</translation>
    </message>
    <message>
      <source>Push the marked box up.</source>
      <translation>표시된 상자를 위로 미세요.</translation>
    </message>
    <message>
      <source>Pushes</source>
      <translation>밀기 수</translation>
    </message>
    <message>
      <source>Pushes for each level</source>
      <translation>레벨별 밀기 수</translation>
    </message>
    <message>
      <source>Put a copy of this floor below it</source>
      <translation>이 층의 사본을 바로 아래에 넣습니다</translation>
    </message>
    <message>
      <source>Put a door in every true doorway</source>
      <translation>모든 출입구에 문을 답니다</translation>
    </message>
    <message>
      <source>Put a door in every true doorway that has none, now and after each roll</source>
      <translation>문이 없는 모든 출입구에 문을 답니다. 다시 뽑을 때마다 적용됩니다</translation>
    </message>
    <message>
      <source>Put boxes on the goals</source>
      <translation>상자를 목표에 놓기</translation>
    </message>
    <message>
      <source>Put down a ready-made room</source>
      <translation>미리 만든 방을 놓습니다</translation>
    </message>
    <message>
      <source>Put down the chosen prop; the right button removes one</source>
      <translation>고른 소품을 놓습니다. 오른쪽 버튼은 제거합니다</translation>
    </message>
    <message>
      <source>Put down the palette's object</source>
      <translation>팔레트에서 고른 개체를 놓습니다</translation>
    </message>
    <message>
      <source>Put down the type of thing that was chosen last</source>
      <translation>마지막으로 고른 유형의 사물을 놓습니다</translation>
    </message>
    <message>
      <source>Put every copy of this tile in the exact order</source>
      <translation>이 타일의 모든 사본을 정확한 순서로 그립니다</translation>
    </message>
    <message>
      <source>Put every dock back in its first place</source>
      <translation>모든 패널을 처음 위치로 되돌립니다</translation>
    </message>
    <message>
      <source>Put it within reach</source>
      <translation>도달 범위 안에 놓기</translation>
    </message>
    <message>
      <source>Put locked doors in the picked room's entrances, and hide the key outside</source>
      <translation>선택한 방의 입구에 잠긴 문을 달고 열쇠를 밖에 숨깁니다</translation>
    </message>
    <message>
      <source>Put the easiest level first, by an estimate; unsolved levels go last</source>
      <translation>추정 난이도가 낮은 레벨부터 정렬합니다. 풀이가 없는 레벨은 맨 뒤로 갑니다</translation>
    </message>
    <message>
      <source>Put the gallery away</source>
      <translation>제안 목록을 닫습니다</translation>
    </message>
    <message>
      <source>Put the selected levels earlier</source>
      <translation>선택한 레벨을 앞으로 옮깁니다</translation>
    </message>
    <message>
      <source>Put the selected levels later</source>
      <translation>선택한 레벨을 뒤로 옮깁니다</translation>
    </message>
    <message>
      <source>Put the stairs on floor first: the walk starts there</source>
      <translation>먼저 계단을 바닥에 놓으세요. 계단에서 출발합니다</translation>
    </message>
    <message>
      <source>Put walls around all floor that has none</source>
      <translation>벽이 없는 모든 바닥 둘레에 벽을 세웁니다</translation>
    </message>
    <message>
      <source>Put {name} on Floor {number}</source>
      <translation>{name}을(를) {number}층에 두기</translation>
    </message>
    <message>
      <source>Puzzles that are solved while you draw them</source>
      <translation>그리는 동안 풀이를 찾아 주는 퍼즐</translation>
    </message>
    <message>
      <source>Qt's {platform} platform has no OpenGL</source>
      <translation>Qt의 {platform} 플랫폼에는 OpenGL이 없습니다</translation>
    </message>
    <message>
      <source>Quarter tiles</source>
      <translation>1/4타일 단위</translation>
    </message>
    <message>
      <source>Quarter turns</source>
      <translation>90° 회전 횟수</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>끝내기</translation>
    </message>
    <message>
      <source>Radius</source>
      <translation>반지름</translation>
    </message>
    <message>
      <source>Raider bot</source>
      <translation>약탈자 봇</translation>
    </message>
    <message>
      <source>Rain forest</source>
      <translation>열대 우림</translation>
    </message>
    <message>
      <source>Rainfall</source>
      <translation>강수량</translation>
    </message>
    <message>
      <source>Raise</source>
      <translation>올리기</translation>
    </message>
    <message>
      <source>Raise Ground</source>
      <translation>지면 높이기</translation>
    </message>
    <message>
      <source>Raise or sink them</source>
      <translation>높이 맞추기</translation>
    </message>
    <message>
      <source>Raise the land as stepped pillars</source>
      <translation>육지를 계단식 기둥으로 세웁니다</translation>
    </message>
    <message>
      <source>Ramp</source>
      <translation>경사로</translation>
    </message>
    <message>
      <source>Ramps</source>
      <translation>경사로</translation>
    </message>
    <message>
      <source>Random bot</source>
      <translation>무작위 봇</translation>
    </message>
    <message>
      <source>Random variants</source>
      <translation>무작위 변형</translation>
    </message>
    <message>
      <source>Rate All</source>
      <translation>모두 평가</translation>
    </message>
    <message>
      <source>Rating levels</source>
      <translation>레벨 평가 중</translation>
    </message>
    <message>
      <source>Rating… {rated} of {count}</source>
      <translation>평가 중… {rated}/{count}</translation>
    </message>
    <message>
      <source>Reach</source>
      <translation>도달 범위</translation>
    </message>
    <message>
      <source>Reach was not checked: say where play starts, with start or Set the Start</source>
      <translation>도달 여부는 검사하지 않았습니다. start나 ‘시작 지점 정하기’ 도구로 시작 지점을 지정하세요</translation>
    </message>
    <message>
      <source>Read Again</source>
      <translation>다시 읽기</translation>
    </message>
    <message>
      <source>Read about this in the manual (F1)</source>
      <translation>설명서에서 이 내용 읽기 (F1)</translation>
    </message>
    <message>
      <source>Read and search the manual</source>
      <translation>설명서를 읽고 검색합니다</translation>
    </message>
    <message>
      <source>Read back a CSV export that was changed in a spreadsheet</source>
      <translation>스프레드시트에서 고친 CSV 내보내기를 다시 읽습니다</translation>
    </message>
    <message>
      <source>Read how to have these checks run at every push or commit</source>
      <translation>푸시나 커밋마다 이 검사를 실행하는 방법을 읽습니다</translation>
    </message>
    <message>
      <source>Read the file's titles and notes in another encoding</source>
      <translation>파일의 제목과 메모를 다른 인코딩으로 읽습니다</translation>
    </message>
    <message>
      <source>Read the files that testers saved from your published page</source>
      <translation>테스터가 게시된 페이지에서 저장한 파일을 읽습니다</translation>
    </message>
    <message>
      <source>Reading attempts</source>
      <translation>시도를 읽는 중</translation>
    </message>
    <message>
      <source>Reading pictures</source>
      <translation>그림 읽는 중</translation>
    </message>
    <message>
      <source>Real number</source>
      <translation>실수</translation>
    </message>
    <message>
      <source>Reason</source>
      <translation>이유</translation>
    </message>
    <message>
      <source>Record attempts, for a playtest</source>
      <translation>플레이테스트용으로 시도 기록</translation>
    </message>
    <message>
      <source>Recover</source>
      <translation>복구</translation>
    </message>
    <message>
      <source>Recovering</source>
      <translation>복구하는 중</translation>
    </message>
    <message>
      <source>Rectangle</source>
      <translation>사각형</translation>
    </message>
    <message>
      <source>Redo</source>
      <translation>다시 실행</translation>
    </message>
    <message>
      <source>Redo Push</source>
      <translation>밀기 다시 실행</translation>
    </message>
    <message>
      <source>Reduce Motion</source>
      <translation>움직임 줄이기</translation>
    </message>
    <message>
      <source>Reference</source>
      <translation>참조</translation>
    </message>
    <message>
      <source>Regenerate</source>
      <translation>다시 생성</translation>
    </message>
    <message>
      <source>Regenerate area</source>
      <translation>영역 다시 생성</translation>
    </message>
    <message>
      <source>Regenerate the Selection</source>
      <translation>선택 영역 다시 생성</translation>
    </message>
    <message>
      <source>Regenerate the Selection…</source>
      <translation>선택 영역 다시 생성…</translation>
    </message>
    <message>
      <source>Region</source>
      <translation>지역</translation>
    </message>
    <message>
      <source>Regions</source>
      <translation>지역</translation>
    </message>
    <message>
      <source>Relink a Picture</source>
      <translation>그림 다시 연결</translation>
    </message>
    <message>
      <source>Relink a Picture…</source>
      <translation>그림 다시 연결…</translation>
    </message>
    <message>
      <source>Relink picture</source>
      <translation>그림 다시 연결</translation>
    </message>
    <message>
      <source>Reload</source>
      <translation>다시 불러오기</translation>
    </message>
    <message>
      <source>Reload from disk</source>
      <translation>디스크에서 다시 불러오기</translation>
    </message>
    <message>
      <source>Reload the map</source>
      <translation>맵 다시 읽기</translation>
    </message>
    <message>
      <source>Reloaded {name}</source>
      <translation>다시 불러왔습니다: {name}</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>제거</translation>
    </message>
    <message>
      <source>Remove Duplicates</source>
      <translation>중복 제거</translation>
    </message>
    <message>
      <source>Remove It</source>
      <translation>제거</translation>
    </message>
    <message>
      <source>Remove Layer</source>
      <translation>레이어 제거</translation>
    </message>
    <message>
      <source>Remove Path</source>
      <translation>경로 제거</translation>
    </message>
    <message>
      <source>Remove Sprite</source>
      <translation>스프라이트 제거</translation>
    </message>
    <message>
      <source>Remove Them</source>
      <translation>모두 제거</translation>
    </message>
    <message>
      <source>Remove all but the floor in the player's reach and the walls that touch it</source>
      <translation>플레이어가 갈 수 있는 바닥과 거기에 닿은 벽만 남깁니다</translation>
    </message>
    <message>
      <source>Remove duplicates</source>
      <translation>중복 제거</translation>
    </message>
    <message>
      <source>Remove from the Library</source>
      <translation>라이브러리에서 제거</translation>
    </message>
    <message>
      <source>Remove intent</source>
      <translation>의도 지우기</translation>
    </message>
    <message>
      <source>Remove layer</source>
      <translation>레이어 제거</translation>
    </message>
    <message>
      <source>Remove objects</source>
      <translation>개체 제거</translation>
    </message>
    <message>
      <source>Remove path</source>
      <translation>경로 제거</translation>
    </message>
    <message>
      <source>Remove path point</source>
      <translation>경로 점 제거</translation>
    </message>
    <message>
      <source>Remove prop</source>
      <translation>소품 제거</translation>
    </message>
    <message>
      <source>Remove sprite</source>
      <translation>스프라이트 제거</translation>
    </message>
    <message>
      <source>Remove the Prop</source>
      <translation>소품 제거</translation>
    </message>
    <message>
      <source>Remove the Theme</source>
      <translation>테마 제거</translation>
    </message>
    <message>
      <source>Remove the current layer with its tiles. Its objects join the lowest one</source>
      <translation>현재 레이어를 타일과 함께 삭제합니다. 개체는 맨 아래 레이어로 옮겨집니다</translation>
    </message>
    <message>
      <source>Remove the intent</source>
      <translation>의도 지우기</translation>
    </message>
    <message>
      <source>Remove the selected levels</source>
      <translation>선택한 레벨을 삭제합니다</translation>
    </message>
    <message>
      <source>Remove the selected moves from the level</source>
      <translation>선택한 수순을 레벨에서 삭제합니다</translation>
    </message>
    <message>
      <source>Remove the selected position from your games</source>
      <translation>선택한 국면을 내 게임에서 지웁니다</translation>
    </message>
    <message>
      <source>Remove the selection</source>
      <translation>선택 항목을 삭제합니다</translation>
    </message>
    <message>
      <source>Remove the sprite and every object that shows it</source>
      <translation>스프라이트와 그것을 쓰는 모든 개체를 제거합니다</translation>
    </message>
    <message>
      <source>Remove the testers’ attempts at this level</source>
      <translation>이 레벨에 대한 테스터의 시도를 지웁니다</translation>
    </message>
    <message>
      <source>Remove theme</source>
      <translation>테마 제거</translation>
    </message>
    <message>
      <source>Remove these from your library? This cannot be undone.</source>
      <translation>라이브러리에서 제거할까요? 되돌릴 수 없습니다.</translation>
    </message>
    <message>
      <source>Remove things; a stroke that starts on bare floor also leaves rock</source>
      <translation>요소를 제거합니다. 빈 바닥에서 시작하면 바닥도 바위로 바뀝니다</translation>
    </message>
    <message>
      <source>Remove this floor, and join those above and below it</source>
      <translation>이 층을 없애고 위아래 층을 잇습니다</translation>
    </message>
    <message>
      <source>Remove this property</source>
      <translation>이 속성 제거</translation>
    </message>
    <message>
      <source>Removed {count} duplicate</source>
      <translation>중복 {count}개를 제거했습니다</translation>
    </message>
    <message>
      <source>Removed {count} duplicates</source>
      <translation>중복 {count}개를 제거했습니다</translation>
    </message>
    <message>
      <source>Rename</source>
      <translation>이름 바꾸기</translation>
    </message>
    <message>
      <source>Reorder levels</source>
      <translation>레벨 순서 변경</translation>
    </message>
    <message>
      <source>Repeat this document's last export</source>
      <translation>이 문서의 마지막 내보내기를 반복합니다</translation>
    </message>
    <message>
      <source>Repeat this document's last export whenever it is saved</source>
      <translation>저장할 때마다 이 문서의 마지막 내보내기를 반복합니다</translation>
    </message>
    <message>
      <source>Replace</source>
      <translation>바꾸기</translation>
    </message>
    <message>
      <source>Replacing it drops your corrections to it, and dresses its floors anew.</source>
      <translation>바꾸면 이 테마에서 수정한 내용이 사라지고, 테마를 쓰는 층을 새로 꾸밉니다.</translation>
    </message>
    <message>
      <source>Replay</source>
      <translation>다시 보기</translation>
    </message>
    <message>
      <source>Replay Faster</source>
      <translation>빠르게 재생</translation>
    </message>
    <message>
      <source>Replay Slower</source>
      <translation>느리게 재생</translation>
    </message>
    <message>
      <source>Replay speed</source>
      <translation>재생 속도</translation>
    </message>
    <message>
      <source>Reset All</source>
      <translation>모두 초기화</translation>
    </message>
    <message>
      <source>Reset Layout</source>
      <translation>레이아웃 초기화</translation>
    </message>
    <message>
      <source>Resize</source>
      <translation>크기 바꾸기</translation>
    </message>
    <message>
      <source>Resource</source>
      <translation>자원</translation>
    </message>
    <message>
      <source>Resources</source>
      <translation>자원</translation>
    </message>
    <message>
      <source>Restart</source>
      <translation>다시 시작</translation>
    </message>
    <message>
      <source>Retry</source>
      <translation>다시 시도</translation>
    </message>
    <message>
      <source>Reverse</source>
      <translation>방향 뒤집기</translation>
    </message>
    <message>
      <source>Reverse game</source>
      <translation>역방향 게임</translation>
    </message>
    <message>
      <source>Reverse play: {score}</source>
      <translation>거꾸로 플레이: {score}</translation>
    </message>
    <message>
      <source>Revert To</source>
      <translation>이전 버전으로 되돌리기</translation>
    </message>
    <message>
      <source>Revert to {time}</source>
      <translation>{time} 버전으로 되돌리기</translation>
    </message>
    <message>
      <source>Rewind</source>
      <translation>처음으로</translation>
    </message>
    <message>
      <source>Rings of tiles round the one pointed at</source>
      <translation>가리킨 타일을 둘러싸는 타일의 겹 수</translation>
    </message>
    <message>
      <source>Rising to</source>
      <translation>마지막 난이도</translation>
    </message>
    <message>
      <source>Rival</source>
      <translation>경쟁자</translation>
    </message>
    <message>
      <source>River</source>
      <translation>강</translation>
    </message>
    <message>
      <source>Rivers</source>
      <translation>강</translation>
    </message>
    <message>
      <source>Rivers and resources</source>
      <translation>강과 자원</translation>
    </message>
    <message>
      <source>Road</source>
      <translation>도로</translation>
    </message>
    <message>
      <source>Rock</source>
      <translation>바위</translation>
    </message>
    <message>
      <source>Role</source>
      <translation>역할</translation>
    </message>
    <message>
      <source>Roll</source>
      <translation>다시 뽑기</translation>
    </message>
    <message>
      <source>Roll All Floors</source>
      <translation>모든 층 다시 굴리기</translation>
    </message>
    <message>
      <source>Roll a new seed</source>
      <translation>새 시드 뽑기</translation>
    </message>
    <message>
      <source>Roll all floors</source>
      <translation>모든 층 다시 굴리기</translation>
    </message>
    <message>
      <source>Roll names, descriptions, encounters, traps and treasure. What you wrote stays</source>
      <translation>이름, 묘사, 조우, 함정, 보물을 굴립니다. 직접 쓴 내용은 남습니다</translation>
    </message>
    <message>
      <source>Roll the picked room's name, description and contents again. What you wrote stays</source>
      <translation>고른 방의 이름, 묘사, 내용물을 다시 굴립니다. 직접 쓴 내용은 남습니다</translation>
    </message>
    <message>
      <source>Rolls and Lock Room place it, in place of the built-in type of its role</source>
      <translation>다시 생성하거나 방을 잠글 때, 같은 역할의 기본 유형 대신 이 유형을 놓습니다</translation>
    </message>
    <message>
      <source>Room</source>
      <translation>방</translation>
    </message>
    <message>
      <source>Room Templates</source>
      <translation>방 템플릿</translation>
    </message>
    <message>
      <source>Room floor</source>
      <translation>방 바닥</translation>
    </message>
    <message>
      <source>Room numbers</source>
      <translation>방 번호</translation>
    </message>
    <message>
      <source>Room size</source>
      <translation>방 크기</translation>
    </message>
    <message>
      <source>Room template</source>
      <translation>방 템플릿</translation>
    </message>
    <message>
      <source>Room templates</source>
      <translation>방 템플릿</translation>
    </message>
    <message>
      <source>Room to grow</source>
      <translation>확장할 공간</translation>
    </message>
    <message>
      <source>Room {id}</source>
      <translation>방 {id}</translation>
    </message>
    <message>
      <source>Room, id {id}, {width}×{height}</source>
      <translation>방, ID {id}, {width}×{height}</translation>
    </message>
    <message>
      <source>Rooms</source>
      <translation>방</translation>
    </message>
    <message>
      <source>Rooms %</source>
      <translation>방 비율 %</translation>
    </message>
    <message>
      <source>Rooms and contents by distance</source>
      <translation>거리별 방과 내용물</translation>
    </message>
    <message>
      <source>Rooms and corridors</source>
      <translation>방과 복도</translation>
    </message>
    <message>
      <source>Rooms in a maze</source>
      <translation>미로 속의 방</translation>
    </message>
    <message>
      <source>Rooms that are made from it get this name</source>
      <translation>이 템플릿으로 만든 방에 이 이름이 붙습니다</translation>
    </message>
    <message>
      <source>Rooms that were generated or added; painted floor is not counted</source>
      <translation>생성하거나 추가한 방의 수입니다. 칠한 바닥은 세지 않습니다</translation>
    </message>
    <message>
      <source>Rooms with one entrance, and corridors that stop</source>
      <translation>입구가 하나인 방과 끝이 막힌 복도의 수입니다</translation>
    </message>
    <message>
      <source>Roughly {percent}% of plays would fail. It is too big to simulate whole, so players were simulated on samples of it.</source>
      <translation>대략 {percent}%의 플레이가 실패할 것입니다. 통째로 시뮬레이션하기에는 너무 커서 표본으로 시뮬레이션했습니다.</translation>
    </message>
    <message>
      <source>Roughness</source>
      <translation>거칠기</translation>
    </message>
    <message>
      <source>Round</source>
      <translation>원형</translation>
    </message>
    <message>
      <source>Round rooms %</source>
      <translation>둥근 방 %</translation>
    </message>
    <message>
      <source>Round {round} of {rounds}. {player}, coins: {coins:g}</source>
      <translation>{rounds}라운드 중 {round}라운드. {player}, 동전: {coins:g}</translation>
    </message>
    <message>
      <source>Rounds</source>
      <translation>라운드 수</translation>
    </message>
    <message>
      <source>Route</source>
      <translation>공략 경로</translation>
    </message>
    <message>
      <source>Route: {count}</source>
      <translation>공략 경로: {count}</translation>
    </message>
    <message>
      <source>Row {row} does not start and end with a wall</source>
      <translation>{row}행의 양 끝이 벽으로 막혀 있지 않습니다</translation>
    </message>
    <message>
      <source>Rows that block</source>
      <translation>길을 막는 줄 수</translation>
    </message>
    <message>
      <source>Rubble</source>
      <translation>잔해</translation>
    </message>
    <message>
      <source>Rules</source>
      <translation>규칙</translation>
    </message>
    <message>
      <source>Rules of a game</source>
      <translation>게임 규칙</translation>
    </message>
    <message>
      <source>SLC has no place for a level's notes: those of {count} level are left out.</source>
      <translation>SLC에는 레벨 메모를 담을 수 없어 레벨 {count}개의 메모가 제외됩니다.</translation>
    </message>
    <message>
      <source>SLC has no place for a level's notes: those of {count} levels are left out.</source>
      <translation>SLC에는 레벨 메모를 담을 수 없어 레벨 {count}개의 메모가 제외됩니다.</translation>
    </message>
    <message>
      <source>SLC has no place for a level's second title, which is left out.</source>
      <translation>SLC에는 레벨의 두 번째 제목을 담을 수 없어 제외됩니다.</translation>
    </message>
    <message>
      <source>SLC has no place for floor outside the walls, which is left out.</source>
      <translation>SLC에는 벽 밖의 바닥을 담을 수 없어 제외됩니다.</translation>
    </message>
    <message>
      <source>SLC has no place for hidden “::” comments, which are left out.</source>
      <translation>SLC에는 숨은 “::” 주석을 담을 수 없어 제외됩니다.</translation>
    </message>
    <message>
      <source>SLC has no place for solutions: {count} are left out.</source>
      <translation>SLC에는 풀이를 담을 수 없어 {count}개가 제외됩니다.</translation>
    </message>
    <message>
      <source>SLC has no place for solutions: {count} is left out.</source>
      <translation>SLC에는 풀이를 담을 수 없어 {count}개가 제외됩니다.</translation>
    </message>
    <message>
      <source>SLC has no place for types and their fields, which are left out.</source>
      <translation>SLC에는 유형과 필드를 담을 곳이 없어 빠집니다.</translation>
    </message>
    <message>
      <source>SVG drawing</source>
      <translation>SVG 그림</translation>
    </message>
    <message>
      <source>Sample</source>
      <translation>견본</translation>
    </message>
    <message>
      <source>Sand</source>
      <translation>모래</translation>
    </message>
    <message>
      <source>Savanna</source>
      <translation>사바나</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>저장</translation>
    </message>
    <message>
      <source>Save Anyway</source>
      <translation>그래도 저장</translation>
    </message>
    <message>
      <source>Save As</source>
      <translation>다른 이름으로 저장</translation>
    </message>
    <message>
      <source>Save Assignment</source>
      <translation>배정 저장</translation>
    </message>
    <message>
      <source>Save Assignment…</source>
      <translation>배정 저장…</translation>
    </message>
    <message>
      <source>Save As…</source>
      <translation>다른 이름으로 저장…</translation>
    </message>
    <message>
      <source>Save Plan…</source>
      <translation>구상도 저장…</translation>
    </message>
    <message>
      <source>Save Position</source>
      <translation>국면 저장</translation>
    </message>
    <message>
      <source>Save as Template</source>
      <translation>템플릿으로 저장</translation>
    </message>
    <message>
      <source>Save as Template…</source>
      <translation>템플릿으로 저장…</translation>
    </message>
    <message>
      <source>Save as a Kit…</source>
      <translation>키트로 저장…</translation>
    </message>
    <message>
      <source>Save my attempts</source>
      <translation>내 시도 저장</translation>
    </message>
    <message>
      <source>Save template</source>
      <translation>템플릿 저장</translation>
    </message>
    <message>
      <source>Save the Kit</source>
      <translation>키트 저장</translation>
    </message>
    <message>
      <source>Save the Theme</source>
      <translation>테마 저장</translation>
    </message>
    <message>
      <source>Save the Theme…</source>
      <translation>테마 저장…</translation>
    </message>
    <message>
      <source>Save the changes to {name}?</source>
      <translation>{name}의 변경 내용을 저장하시겠습니까?</translation>
    </message>
    <message>
      <source>Save the document</source>
      <translation>문서를 저장합니다</translation>
    </message>
    <message>
      <source>Save the document under another name or in another format</source>
      <translation>문서를 다른 이름이나 형식으로 저장합니다</translation>
    </message>
    <message>
      <source>Saved after {score}</source>
      <translation>{score} 후 저장</translation>
    </message>
    <message>
      <source>Saved {count} attempt.</source>
      <translation>시도 {count}개를 저장했습니다.</translation>
    </message>
    <message>
      <source>Saved {count} attempts.</source>
      <translation>시도 {count}개를 저장했습니다.</translation>
    </message>
    <message>
      <source>Saved {path}</source>
      <translation>저장했습니다: {path}</translation>
    </message>
    <message>
      <source>Saving {name}</source>
      <translation>{name} 저장 중</translation>
    </message>
    <message>
      <source>Say how many of the chosen prop are scattered</source>
      <translation>고른 소품을 얼마나 흩어 놓을지 정합니다</translation>
    </message>
    <message>
      <source>Say how often and where the template generator uses each room</source>
      <translation>템플릿 생성기가 각 방을 얼마나 자주, 어디에 쓸지 정합니다</translation>
    </message>
    <message>
      <source>Say what each terrain does, and add your own</source>
      <translation>각 지형의 성질을 정하고 새 지형을 추가합니다</translation>
    </message>
    <message>
      <source>Say which layer, shapes or tiles of an imported map cannot be walked on</source>
      <translation>가져온 맵에서 걸을 수 없는 레이어, 도형 또는 타일을 정합니다</translation>
    </message>
    <message>
      <source>Scale</source>
      <translation>배율</translation>
    </message>
    <message>
      <source>Scatter Props</source>
      <translation>소품 흩뿌리기</translation>
    </message>
    <message>
      <source>Scatter props</source>
      <translation>소품 흩뿌리기</translation>
    </message>
    <message>
      <source>Scatter the theme's props, some of which block their cells</source>
      <translation>테마의 소품을 흩어 놓습니다. 일부는 자기 칸을 막습니다</translation>
    </message>
    <message>
      <source>Scene</source>
      <translation>장면</translation>
    </message>
    <message>
      <source>Sea</source>
      <translation>바다</translation>
    </message>
    <message>
      <source>Sea floor</source>
      <translation>해저</translation>
    </message>
    <message>
      <source>Sea ice</source>
      <translation>해빙</translation>
    </message>
    <message>
      <source>Sea level</source>
      <translation>해수면</translation>
    </message>
    <message>
      <source>Sea's grey</source>
      <translation>바다의 밝기</translation>
    </message>
    <message>
      <source>Seams</source>
      <translation>이음매</translation>
    </message>
    <message>
      <source>Seams here: {seams}. Hidden floor: {hidden}. Hidden walls: {walls}</source>
      <translation>이곳의 이음매: {seams}. 가려진 바닥: {hidden}. 보이지 않는 벽: {walls}</translation>
    </message>
    <message>
      <source>Search</source>
      <translation>검색</translation>
    </message>
    <message>
      <source>Search Levels</source>
      <translation>레벨 검색</translation>
    </message>
    <message>
      <source>Search again, from the level as it is now</source>
      <translation>지금의 레벨에서 다시 찾습니다</translation>
    </message>
    <message>
      <source>Search every command by name</source>
      <translation>모든 명령을 이름으로 검색합니다</translation>
    </message>
    <message>
      <source>Search levels by title, author, notes or number</source>
      <translation>제목, 제작자, 메모, 번호로 레벨 검색</translation>
    </message>
    <message>
      <source>Search the manual</source>
      <translation>설명서 검색 (영어)</translation>
    </message>
    <message>
      <source>Search this level for longer, while you go on editing</source>
      <translation>편집을 계속하는 동안 이 레벨을 더 오래 탐색합니다</translation>
    </message>
    <message>
      <source>Searching deeper. You can go on editing.</source>
      <translation>심층 탐색 중입니다. 편집을 계속해도 됩니다.</translation>
    </message>
    <message>
      <source>Searching…</source>
      <translation>탐색 중…</translation>
    </message>
    <message>
      <source>Seconds</source>
      <translation>시간(초)</translation>
    </message>
    <message>
      <source>Secret</source>
      <translation>비밀</translation>
    </message>
    <message>
      <source>Secret door</source>
      <translation>비밀 문</translation>
    </message>
    <message>
      <source>See and change the keys</source>
      <translation>단축키를 확인하고 바꿉니다</translation>
    </message>
    <message>
      <source>See at each stroke whether a level can be solved and how hard it is. Publish it for testers.</source>
      <translation>그릴 때마다 풀 수 있는지, 얼마나 어려운지 보여 줍니다. 테스터에게 배포합니다.</translation>
    </message>
    <message>
      <source>See it</source>
      <translation>볼 수 있음</translation>
    </message>
    <message>
      <source>See more</source>
      <translation>더 넓게 봅니다</translation>
    </message>
    <message>
      <source>Seed</source>
      <translation>시드</translation>
    </message>
    <message>
      <source>Seed {seed}</source>
      <translation>시드 {seed}</translation>
    </message>
    <message>
      <source>Seeds</source>
      <translation>시드</translation>
    </message>
    <message>
      <source>Select All</source>
      <translation>모두 선택</translation>
    </message>
    <message>
      <source>Select Area</source>
      <translation>영역 선택</translation>
    </message>
    <message>
      <source>Select Next Object</source>
      <translation>다음 개체 선택</translation>
    </message>
    <message>
      <source>Select Previous Object</source>
      <translation>이전 개체 선택</translation>
    </message>
    <message>
      <source>Select a map or a door. Click a door again to follow it</source>
      <translation>맵이나 문을 선택합니다. 문을 다시 클릭하면 따라갑니다</translation>
    </message>
    <message>
      <source>Select everything</source>
      <translation>전체를 선택합니다</translation>
    </message>
    <message>
      <source>Select ground, to copy or move it with all that is on it</source>
      <translation>지면을 선택해 그 위의 모든 것과 함께 복사하거나 옮깁니다</translation>
    </message>
    <message>
      <source>Select the levels that you want.</source>
      <translation>원하는 레벨을 선택하세요.</translation>
    </message>
    <message>
      <source>Select tiles to move, copy or delete</source>
      <translation>이동, 복사, 삭제할 타일을 선택합니다</translation>
    </message>
    <message>
      <source>Select, move and resize objects</source>
      <translation>개체를 선택하고 옮기고 크기를 조절합니다</translation>
    </message>
    <message>
      <source>Selected</source>
      <translation>선택됨</translation>
    </message>
    <message>
      <source>Selected ({count:,})</source>
      <translation>선택한 레벨({count:,})</translation>
    </message>
    <message>
      <source>Selection</source>
      <translation>선택 항목</translation>
    </message>
    <message>
      <source>Separate pieces of land</source>
      <translation>서로 떨어진 땅 조각의 수</translation>
    </message>
    <message>
      <source>Series</source>
      <translation>계열</translation>
    </message>
    <message>
      <source>Set Tiles</source>
      <translation>타일 놓기</translation>
    </message>
    <message>
      <source>Set the Start</source>
      <translation>시작 지점 정하기</translation>
    </message>
    <message>
      <source>Set the start</source>
      <translation>시작 지점 정하기</translation>
    </message>
    <message>
      <source>Set tiles</source>
      <translation>타일 놓기</translation>
    </message>
    <message>
      <source>Setting up the game</source>
      <translation>게임 준비 중</translation>
    </message>
    <message>
      <source>Several values</source>
      <translation>여러 값</translation>
    </message>
    <message>
      <source>Shade the floor from light to dark by its steps from the stairs</source>
      <translation>계단에서 멀수록 바닥을 어둡게 표시합니다</translation>
    </message>
    <message>
      <source>Shadows under raised things</source>
      <translation>떠 있는 개체 아래 그림자</translation>
    </message>
    <message>
      <source>Shallow water</source>
      <translation>얕은 물</translation>
    </message>
    <message>
      <source>Shape</source>
      <translation>형태</translation>
    </message>
    <message>
      <source>Shape a world of hexagons, let bots even out the starts, and play a land-grab on it.</source>
      <translation>육각형 세계를 빚고, 봇으로 시작 위치를 고르게 맞춘 뒤 땅따먹기를 합니다.</translation>
    </message>
    <message>
      <source>Share</source>
      <translation>비율</translation>
    </message>
    <message>
      <source>Shares of the wins</source>
      <translation>승률</translation>
    </message>
    <message>
      <source>Sheaf</source>
      <translation>곡식 단</translation>
    </message>
    <message>
      <source>Shift-click measures a path.</source>
      <translation>Shift+클릭으로 경로를 잽니다.</translation>
    </message>
    <message>
      <source>Shortcut</source>
      <translation>단축키</translation>
    </message>
    <message>
      <source>Shortened from {old} to {new}</source>
      <translation>풀이를 줄였습니다: {old} → {new}</translation>
    </message>
    <message>
      <source>Shortened, but not proved shortest</source>
      <translation>줄였으나 최단인지는 증명 안 됨</translation>
    </message>
    <message>
      <source>Show Duplicates</source>
      <translation>중복 레벨 표시</translation>
    </message>
    <message>
      <source>Show a flat map with the globe; the same tools work on it</source>
      <translation>지구본과 함께 평면 지도를 표시합니다. 같은 도구를 쓸 수 있습니다</translation>
    </message>
    <message>
      <source>Show and export boards in this skin</source>
      <translation>이 스킨으로 판을 표시하고 내보냅니다</translation>
    </message>
    <message>
      <source>Show games from a corner, on boards of up to 10,000 squares</source>
      <translation>10,000칸 이하의 판에서 게임을 비스듬히 보여 줍니다</translation>
    </message>
    <message>
      <source>Show half a unit more of what was cut away</source>
      <translation>잘라 낸 부분을 반 단위 더 보여 줍니다</translation>
    </message>
    <message>
      <source>Show only what the players know, as their exports do</source>
      <translation>플레이어용 내보내기처럼 플레이어가 아는 것만 보여 줍니다</translation>
    </message>
    <message>
      <source>Show or hide this dock</source>
      <translation>이 패널을 표시하거나 숨깁니다</translation>
    </message>
    <message>
      <source>Show the Best Position</source>
      <translation>최선의 국면 표시</translation>
    </message>
    <message>
      <source>Show the Problems dock</source>
      <translation>문제 패널을 표시합니다</translation>
    </message>
    <message>
      <source>Show the Searched Level</source>
      <translation>탐색한 레벨 표시</translation>
    </message>
    <message>
      <source>Show the Usual Order’s Mistakes</source>
      <translation>흔한 순서의 잘못 보기</translation>
    </message>
    <message>
      <source>Show the document to the left</source>
      <translation>왼쪽 문서를 표시합니다</translation>
    </message>
    <message>
      <source>Show the document to the right</source>
      <translation>오른쪽 문서를 표시합니다</translation>
    </message>
    <message>
      <source>Show the floor above</source>
      <translation>위층을 보여 줍니다</translation>
    </message>
    <message>
      <source>Show the floor below</source>
      <translation>아래층을 보여 줍니다</translation>
    </message>
    <message>
      <source>Show the floor below this one too</source>
      <translation>아래층도 함께 보여 줍니다</translation>
    </message>
    <message>
      <source>Show the generator's next event</source>
      <translation>생성 과정의 다음 단계를 표시합니다</translation>
    </message>
    <message>
      <source>Show the level after this one</source>
      <translation>다음 레벨을 표시합니다</translation>
    </message>
    <message>
      <source>Show the level alone; Esc brings the rest back</source>
      <translation>레벨만 표시합니다. Esc를 누르면 돌아옵니다</translation>
    </message>
    <message>
      <source>Show the level before this one</source>
      <translation>이전 레벨을 표시합니다</translation>
    </message>
    <message>
      <source>Show the map in ink with its room numbers, as it will print</source>
      <translation>인쇄될 모습대로 방 번호와 함께 잉크 지도로 보여 줍니다</translation>
    </message>
    <message>
      <source>Show the next push from here; asked again, make it</source>
      <translation>다음에 밀 상자를 보여 줍니다. 한 번 더 누르면 대신 밉니다</translation>
    </message>
    <message>
      <source>Show the rooms, the order of packing and the forced pushes</source>
      <translation>방, 목표를 채우는 순서, 꼭 필요한 밀기를 보여 줍니다</translation>
    </message>
    <message>
      <source>Show the tiles that do not fit, the floor that they hide, and those set by hand</source>
      <translation>서로 맞지 않는 타일, 가려진 바닥, 손으로 놓은 타일을 표시합니다</translation>
    </message>
    <message>
      <source>Show the version and the licence</source>
      <translation>버전과 라이선스를 표시합니다</translation>
    </message>
    <message>
      <source>Show the way from the start to the goal, fetching keys</source>
      <translation>열쇠를 챙기며 시작에서 목표까지 가는 길을 보여 줍니다</translation>
    </message>
    <message>
      <source>Show the whole level</source>
      <translation>레벨 전체를 표시합니다</translation>
    </message>
    <message>
      <source>Show where the generator cut the map, coloured by depth</source>
      <translation>맵이 분할된 위치를 깊이별 색으로 표시합니다</translation>
    </message>
    <message>
      <source>Show where the picked stairs, ladder or portal lead</source>
      <translation>선택한 계단, 사다리, 포털이 이어지는 곳을 보여 줍니다</translation>
    </message>
    <message>
      <source>Shown where it has no tiles of your own</source>
      <translation>내 타일이 없을 때 표시되는 색</translation>
    </message>
    <message>
      <source>Shrine</source>
      <translation>사당</translation>
    </message>
    <message>
      <source>Shrink the picture to the footprint</source>
      <translation>그림을 밑면에 맞게 줄이기</translation>
    </message>
    <message>
      <source>Side view</source>
      <translation>옆에서 본 맵</translation>
    </message>
    <message>
      <source>Simplified Chinese (GBK)</source>
      <translation>중국어 간체(GBK)</translation>
    </message>
    <message>
      <source>Simulating players…</source>
      <translation>플레이어 시뮬레이션 중…</translation>
    </message>
    <message>
      <source>Site</source>
      <translation>입지</translation>
    </message>
    <message>
      <source>Size</source>
      <translation>크기</translation>
    </message>
    <message>
      <source>Skin</source>
      <translation>스킨</translation>
    </message>
    <message>
      <source>Skin file</source>
      <translation>스킨 파일</translation>
    </message>
    <message>
      <source>Skin from a File…</source>
      <translation>파일에서 스킨 불러오기…</translation>
    </message>
    <message>
      <source>Slope</source>
      <translation>비탈</translation>
    </message>
    <message>
      <source>Slope the ground from a low tile up to a high one</source>
      <translation>낮은 타일에서 높은 타일까지 경사를 만듭니다</translation>
    </message>
    <message>
      <source>Smaller Brush</source>
      <translation>브러시 작게</translation>
    </message>
    <message>
      <source>Smooth Ground</source>
      <translation>땅 다듬기</translation>
    </message>
    <message>
      <source>Snapping</source>
      <translation>스냅</translation>
    </message>
    <message>
      <source>Snow</source>
      <translation>눈</translation>
    </message>
    <message>
      <source>So many are placed on each floor, if they fit</source>
      <translation>자리가 있으면 층마다 이만큼 놓입니다</translation>
    </message>
    <message>
      <source>Sokoban</source>
      <translation>소코반</translation>
    </message>
    <message>
      <source>Sokoban collection in XML</source>
      <translation>XML 소코반 모음집</translation>
    </message>
    <message>
      <source>Sokoban collection with solutions</source>
      <translation>풀이를 포함한 소코반 모음집</translation>
    </message>
    <message>
      <source>Sokoban levels</source>
      <translation>소코반 레벨</translation>
    </message>
    <message>
      <source>Sokoban levels as plain text</source>
      <translation>일반 텍스트 소코반 레벨</translation>
    </message>
    <message>
      <source>Solid rock</source>
      <translation>통바위</translation>
    </message>
    <message>
      <source>Solution</source>
      <translation>풀이</translation>
    </message>
    <message>
      <source>Solution {moves}/{pushes}</source>
      <translation>풀이 {moves}/{pushes}</translation>
    </message>
    <message>
      <source>Solutions</source>
      <translation>풀이</translation>
    </message>
    <message>
      <source>Solutions: {stored} stored, {duplicate} already here, {broken} broken, {other} for levels that this pack lacks</source>
      <translation>풀이: 저장 {stored}개, 이미 있음 {duplicate}개, 잘못됨 {broken}개, 이 팩에 없는 레벨의 것 {other}개</translation>
    </message>
    <message>
      <source>Solvable</source>
      <translation>풀 수 있음</translation>
    </message>
    <message>
      <source>Solvable in {count} move</source>
      <translation>이동 {count}회로 풀 수 있음</translation>
    </message>
    <message>
      <source>Solvable in {count} moves</source>
      <translation>이동 {count}회로 풀 수 있음</translation>
    </message>
    <message>
      <source>Solvable in {count} push</source>
      <translation>밀기 {count}회로 풀 수 있음</translation>
    </message>
    <message>
      <source>Solvable in {count} pushes</source>
      <translation>밀기 {count}회로 풀 수 있음</translation>
    </message>
    <message>
      <source>Solve</source>
      <translation>풀기</translation>
    </message>
    <message>
      <source>Solve All</source>
      <translation>모두 풀기</translation>
    </message>
    <message>
      <source>Solve Deeper</source>
      <translation>심층 탐색</translation>
    </message>
    <message>
      <source>Solve Deeper searches for as long as you choose.</source>
      <translation>심층 탐색은 원하는 시간만큼 탐색합니다.</translation>
    </message>
    <message>
      <source>Solve Deeper…</source>
      <translation>심층 탐색…</translation>
    </message>
    <message>
      <source>Solve all</source>
      <translation>모두 풀기</translation>
    </message>
    <message>
      <source>Solve the level after every edit</source>
      <translation>편집할 때마다 레벨을 풉니다</translation>
    </message>
    <message>
      <source>Solved by me</source>
      <translation>내가 풂</translation>
    </message>
    <message>
      <source>Solved in {score}</source>
      <translation>성공! {score}</translation>
    </message>
    <message>
      <source>Solved in {score}!</source>
      <translation>{score}로 풀었습니다!</translation>
    </message>
    <message>
      <source>Solved in {score}: a new best!</source>
      <translation>성공! {score}: 새 기록입니다!</translation>
    </message>
    <message>
      <source>Solver</source>
      <translation>솔버</translation>
    </message>
    <message>
      <source>Solver {moves}/{pushes}</source>
      <translation>솔버 {moves}/{pushes}</translation>
    </message>
    <message>
      <source>Solving</source>
      <translation>푸는 중</translation>
    </message>
    <message>
      <source>Solving levels</source>
      <translation>레벨 푸는 중</translation>
    </message>
    <message>
      <source>Some edits made at subdivision {subdivision}, twist {twist} are too small to show here. They are kept.</source>
      <translation>분할 수 {subdivision}, 비틀기 {twist}에서 한 일부 편집은 너무 작아 표시되지 않습니다. 편집 내용은 유지됩니다.</translation>
    </message>
    <message>
      <source>Some files could not be opened again.</source>
      <translation>일부 파일을 다시 열지 못했습니다.</translation>
    </message>
    <message>
      <source>Some tiles do not meet their neighbours</source>
      <translation>일부 타일이 이웃과 맞닿지 않습니다</translation>
    </message>
    <message>
      <source>Some tiles face inward</source>
      <translation>일부 타일이 안쪽을 향합니다</translation>
    </message>
    <message>
      <source>Some unsaved work could not be recovered.</source>
      <translation>저장하지 않은 작업 일부를 복구하지 못했습니다.</translation>
    </message>
    <message>
      <source>Something went wrong. A copy of your unsaved work is safe.</source>
      <translation>오류가 발생했습니다. 저장하지 않은 작업의 사본은 안전하게 보관되었습니다.</translation>
    </message>
    <message>
      <source>Something went wrong. Save your work under a new name now.</source>
      <translation>오류가 발생했습니다. 지금 작업을 새 이름으로 저장하세요.</translation>
    </message>
    <message>
      <source>Sort by Difficulty</source>
      <translation>난이도순 정렬</translation>
    </message>
    <message>
      <source>Sort by difficulty</source>
      <translation>난이도순 정렬</translation>
    </message>
    <message>
      <source>Sorted by difficulty</source>
      <translation>난이도순으로 정렬했습니다</translation>
    </message>
    <message>
      <source>Sorted by difficulty; {count} level without a known solution is last</source>
      <translation>난이도순으로 정렬했습니다. 풀이를 모르는 레벨 {count}개는 맨 뒤에 있습니다</translation>
    </message>
    <message>
      <source>Sorted by difficulty; {count} levels without a known solution are last</source>
      <translation>난이도순으로 정렬했습니다. 풀이를 모르는 레벨 {count}개는 맨 뒤에 있습니다</translation>
    </message>
    <message>
      <source>Sound</source>
      <translation>소리</translation>
    </message>
    <message>
      <source>South</source>
      <translation>남쪽</translation>
    </message>
    <message>
      <source>Space</source>
      <translation>공간</translation>
    </message>
    <message>
      <source>Spacing</source>
      <translation>간격</translation>
    </message>
    <message>
      <source>Speed</source>
      <translation>속도</translation>
    </message>
    <message>
      <source>Split Lines</source>
      <translation>분할선</translation>
    </message>
    <message>
      <source>Split from %</source>
      <translation>최소 분할 %</translation>
    </message>
    <message>
      <source>Split to %</source>
      <translation>최대 분할 %</translation>
    </message>
    <message>
      <source>Splitting: depth {depth}</source>
      <translation>분할: 깊이 {depth}</translation>
    </message>
    <message>
      <source>Sprite</source>
      <translation>스프라이트</translation>
    </message>
    <message>
      <source>Sprites</source>
      <translation>스프라이트</translation>
    </message>
    <message>
      <source>Square size</source>
      <translation>칸 크기</translation>
    </message>
    <message>
      <source>Stack</source>
      <translation>쌓기</translation>
    </message>
    <message>
      <source>Stack objects</source>
      <translation>개체 쌓기</translation>
    </message>
    <message>
      <source>Stack the newer one on top</source>
      <translation>나중에 놓은 것을 위에 쌓기</translation>
    </message>
    <message>
      <source>Stairs</source>
      <translation>계단</translation>
    </message>
    <message>
      <source>Stairs down</source>
      <translation>내려가는 계단</translation>
    </message>
    <message>
      <source>Stairs up</source>
      <translation>올라가는 계단</translation>
    </message>
    <message>
      <source>Stairs, ladders, pits and portals are in the picture, but lead nowhere.</source>
      <translation>계단, 사다리, 구덩이, 포털은 그림에만 있고 어디로도 이어지지 않습니다.</translation>
    </message>
    <message>
      <source>Stamp Template</source>
      <translation>템플릿 찍기</translation>
    </message>
    <message>
      <source>Stand small models on the tiles</source>
      <translation>타일 위에 작은 모형을 세웁니다</translation>
    </message>
    <message>
      <source>Stand the selection on whatever is under it</source>
      <translation>선택 항목을 바로 아래에 있는 것 위에 내려놓습니다</translation>
    </message>
    <message>
      <source>Stands in the open, and shuts nothing off: {thing}</source>
      <translation>트인 곳에 있어 아무것도 막지 않음: {thing}</translation>
    </message>
    <message>
      <source>Start</source>
      <translation>시작</translation>
    </message>
    <message>
      <source>Start Here</source>
      <translation>여기서 시작</translation>
    </message>
    <message>
      <source>Start a New One</source>
      <translation>새로 만들기</translation>
    </message>
    <message>
      <source>Start a new document</source>
      <translation>새 문서를 만듭니다</translation>
    </message>
    <message>
      <source>Start a new level after this one</source>
      <translation>이 레벨 뒤에 새 레벨을 만듭니다</translation>
    </message>
    <message>
      <source>Start another document like the current one</source>
      <translation>현재 문서와 같은 종류의 문서를 만듭니다</translation>
    </message>
    <message>
      <source>Start from a pattern: a hub with wings, a loop, or two keys for one door</source>
      <translation>중심 방과 곁채, 순환로, 문 하나에 열쇠 둘 같은 패턴에서 시작합니다</translation>
    </message>
    <message>
      <source>Start from here</source>
      <translation>여기서 시작</translation>
    </message>
    <message>
      <source>Start from the end and pull the boxes back, to find a solution</source>
      <translation>완성 상태에서 상자를 거꾸로 당기며 풀이를 찾습니다</translation>
    </message>
    <message>
      <source>Start in This Room</source>
      <translation>이 방에서 시작</translation>
    </message>
    <message>
      <source>Start or pause the objects that have paths</source>
      <translation>경로가 있는 개체를 움직이거나 일시 정지합니다</translation>
    </message>
    <message>
      <source>Start {number}</source>
      <translation>시작 위치 {number}</translation>
    </message>
    <message>
      <source>Started here, the level would take {pushes} and have difficulty {value}.</source>
      <translation>여기서 시작하면 {pushes}가 필요하고 난이도는 {value}입니다.</translation>
    </message>
    <message>
      <source>Starting a deeper search…</source>
      <translation>심층 탐색 시작 중…</translation>
    </message>
    <message>
      <source>Starting…</source>
      <translation>시작 중…</translation>
    </message>
    <message>
      <source>Statue</source>
      <translation>조각상</translation>
    </message>
    <message>
      <source>Step Back</source>
      <translation>한 단계 뒤로</translation>
    </message>
    <message>
      <source>Step Forward</source>
      <translation>한 단계 앞으로</translation>
    </message>
    <message>
      <source>Step through the objects, hidden ones too</source>
      <translation>가려진 것까지 개체를 차례로 선택합니다</translation>
    </message>
    <message>
      <source>Steppe</source>
      <translation>스텝</translation>
    </message>
    <message>
      <source>Steps along the route</source>
      <translation>경로를 따라 간 걸음 수</translation>
    </message>
    <message>
      <source>Steps from a pentagon to the next; the tiles grow with its square</source>
      <translation>오각형에서 다음 오각형까지의 걸음 수. 타일 수는 그 제곱에 비례합니다</translation>
    </message>
    <message>
      <source>Steps from the stairs</source>
      <translation>계단에서의 걸음 수</translation>
    </message>
    <message>
      <source>Steps from the start to the goal, fetching keys on the way</source>
      <translation>도중에 열쇠를 챙기며 시작에서 목표까지 가는 걸음 수</translation>
    </message>
    <message>
      <source>Steps to a rival</source>
      <translation>경쟁자까지의 걸음 수</translation>
    </message>
    <message>
      <source>Steps to the nearest other start</source>
      <translation>가장 가까운 다른 시작 위치까지의 걸음 수</translation>
    </message>
    <message>
      <source>Stock</source>
      <translation>방 채우기</translation>
    </message>
    <message>
      <source>Stock All Rooms</source>
      <translation>모든 방 채우기</translation>
    </message>
    <message>
      <source>Stock This Room</source>
      <translation>이 방 채우기</translation>
    </message>
    <message>
      <source>Stock and print a dungeon</source>
      <translation>던전을 채우고 인쇄하기</translation>
    </message>
    <message>
      <source>Stocked dungeon</source>
      <translation>방을 채운 던전</translation>
    </message>
    <message>
      <source>Stone</source>
      <translation>돌</translation>
    </message>
    <message>
      <source>Stop</source>
      <translation>중지</translation>
    </message>
    <message>
      <source>Stop Optimising</source>
      <translation>최적화 중지</translation>
    </message>
    <message>
      <source>Stop drawing with your own art</source>
      <translation>사용자 그림을 그만 사용합니다</translation>
    </message>
    <message>
      <source>Stop it; if it has stopped, put its result away</source>
      <translation>탐색을 중지합니다. 이미 중지되었으면 결과를 닫습니다</translation>
    </message>
    <message>
      <source>Stop the work on all levels, and keep what it has found</source>
      <translation>모든 레벨에 대한 작업을 멈추고 찾은 결과는 남깁니다</translation>
    </message>
    <message>
      <source>Stop watching, and go on with your own game</source>
      <translation>보기를 멈추고 내 게임을 이어 갑니다</translation>
    </message>
    <message>
      <source>Stop, with every object where it was placed</source>
      <translation>멈추고 모든 개체를 제자리로 되돌립니다</translation>
    </message>
    <message>
      <source>Stopped</source>
      <translation>중지됨</translation>
    </message>
    <message>
      <source>Stopped because {why}</source>
      <translation>중지됨: {why}</translation>
    </message>
    <message>
      <source>Store</source>
      <translation>창고</translation>
    </message>
    <message>
      <source>Store All My Solutions</source>
      <translation>내 풀이 모두 저장</translation>
    </message>
    <message>
      <source>Store Solution</source>
      <translation>풀이 저장</translation>
    </message>
    <message>
      <source>Store moves</source>
      <translation>수순 저장</translation>
    </message>
    <message>
      <source>Store my solutions</source>
      <translation>내 풀이 저장</translation>
    </message>
    <message>
      <source>Store solution</source>
      <translation>풀이 저장</translation>
    </message>
    <message>
      <source>Store the Solver’s Solution</source>
      <translation>솔버의 풀이 저장</translation>
    </message>
    <message>
      <source>Store the best solution known with the level</source>
      <translation>알려진 최선의 풀이를 레벨에 저장합니다</translation>
    </message>
    <message>
      <source>Store the selected position or solution in the collection</source>
      <translation>선택한 국면이나 풀이를 모음집에 저장합니다</translation>
    </message>
    <message>
      <source>Store the winning moves with the level</source>
      <translation>성공한 수순을 레벨에 저장합니다</translation>
    </message>
    <message>
      <source>Store with the Level</source>
      <translation>레벨에 저장</translation>
    </message>
    <message>
      <source>Store your best solutions of all these levels in the collection</source>
      <translation>모든 레벨의 내 최선 풀이를 모음집에 저장합니다</translation>
    </message>
    <message>
      <source>Stored moves “{name}” no longer solve the level</source>
      <translation>저장된 수순 “{name}”: 이제 레벨이 풀리지 않습니다</translation>
    </message>
    <message>
      <source>Stored moves “{name}”: move {move} is illegal</source>
      <translation>저장된 수순 “{name}”: {move}번째 이동이 규칙에 어긋납니다</translation>
    </message>
    <message>
      <source>Stored your solutions of {count} level</source>
      <translation>레벨 {count}개의 내 풀이를 저장했습니다</translation>
    </message>
    <message>
      <source>Stored your solutions of {count} levels</source>
      <translation>레벨 {count}개의 내 풀이를 저장했습니다</translation>
    </message>
    <message>
      <source>Stored {count} solution</source>
      <translation>풀이 {count}개를 저장했습니다</translation>
    </message>
    <message>
      <source>Stored {count} solutions</source>
      <translation>풀이 {count}개를 저장했습니다</translation>
    </message>
    <message>
      <source>Stored “{title}” with the level</source>
      <translation>레벨에 저장했습니다: “{title}”</translation>
    </message>
    <message>
      <source>Story</source>
      <translation>이야기</translation>
    </message>
    <message>
      <source>Street from a kit</source>
      <translation>키트로 만든 거리</translation>
    </message>
    <message>
      <source>Strew the rooms with the theme's props, as densely as its artist did</source>
      <translation>견본과 같은 밀도로 방에 테마의 소품을 흩어 놓습니다</translation>
    </message>
    <message>
      <source>Style</source>
      <translation>스타일</translation>
    </message>
    <message>
      <source>Subdivision</source>
      <translation>분할 수</translation>
    </message>
    <message>
      <source>Such as 1-10,15, or all; it overrules level</source>
      <translation>예: 1-10,15 또는 all. level보다 우선합니다</translation>
    </message>
    <message>
      <source>Suggest</source>
      <translation>제안</translation>
    </message>
    <message>
      <source>Suggest only changes that leave the level as symmetric as it is</source>
      <translation>레벨의 대칭을 해치지 않는 변경만 제안합니다</translation>
    </message>
    <message>
      <source>Suggestions</source>
      <translation>제안</translation>
    </message>
    <message>
      <source>Suit the theme</source>
      <translation>테마에 맞추기</translation>
    </message>
    <message>
      <source>Sun shrine</source>
      <translation>해의 사당</translation>
    </message>
    <message>
      <source>Swap the exact order and the usual x + y order every 3 seconds</source>
      <translation>정확한 순서와 흔히 쓰는 x + y 순서를 3초마다 번갈아 보여 줍니다</translation>
    </message>
    <message>
      <source>Switch</source>
      <translation>스위치</translation>
    </message>
    <message>
      <source>Switch Branch</source>
      <translation>갈래 바꾸기</translation>
    </message>
    <message>
      <source>Switch between editing and playing</source>
      <translation>편집과 플레이를 전환합니다</translation>
    </message>
    <message>
      <source>Symmetry</source>
      <translation>대칭</translation>
    </message>
    <message>
      <source>System Language</source>
      <translation>시스템 언어</translation>
    </message>
    <message>
      <source>System Theme</source>
      <translation>시스템 테마</translation>
    </message>
    <message>
      <source>Table</source>
      <translation>탁자</translation>
    </message>
    <message>
      <source>Tables</source>
      <translation>표</translation>
    </message>
    <message>
      <source>Tables…</source>
      <translation>표…</translation>
    </message>
    <message>
      <source>Tabs</source>
      <translation>탭</translation>
    </message>
    <message>
      <source>Taiga</source>
      <translation>타이가</translation>
    </message>
    <message>
      <source>Take All Theirs</source>
      <translation>모두 저쪽 것 사용</translation>
    </message>
    <message>
      <source>Take Changes</source>
      <translation>변경 내용 가져오기</translation>
    </message>
    <message>
      <source>Take Changes from a Map…</source>
      <translation>맵에서 변경 내용 가져오기…</translation>
    </message>
    <message>
      <source>Take a linked picture from another file, such as after renaming it</source>
      <translation>이름을 바꾼 뒤처럼, 연결된 그림을 다른 파일에서 가져옵니다</translation>
    </message>
    <message>
      <source>Take a ring of tiles from the brush</source>
      <translation>브러시를 타일 한 겹만큼 줄입니다</translation>
    </message>
    <message>
      <source>Take all land back from the players</source>
      <translation>플레이어의 땅을 모두 회수합니다</translation>
    </message>
    <message>
      <source>Take back one of the generator's events</source>
      <translation>생성 과정을 한 단계 되돌립니다</translation>
    </message>
    <message>
      <source>Take back the last step</source>
      <translation>마지막 작업을 취소합니다</translation>
    </message>
    <message>
      <source>Take back the one edit that made the level unsolvable, and keep the others</source>
      <translation>레벨을 풀 수 없게 만든 편집 하나만 되돌리고 나머지는 유지합니다</translation>
    </message>
    <message>
      <source>Take back “{edit}”</source>
      <translation>“{edit}” 되돌리기</translation>
    </message>
    <message>
      <source>Take changes from {name}</source>
      <translation>{name}에서 변경 내용 가져오기</translation>
    </message>
    <message>
      <source>Take hills and cliffs down</source>
      <translation>언덕과 절벽을 낮춥니다</translation>
    </message>
    <message>
      <source>Take it and its props out of this dungeon</source>
      <translation>이 던전에서 테마와 그 소품을 뺍니다</translation>
    </message>
    <message>
      <source>Take over your solutions and positions from the files of YASC, JSoko or this program</source>
      <translation>YASC, JSoko 또는 이 프로그램의 파일에서 내 풀이와 국면을 가져옵니다</translation>
    </message>
    <message>
      <source>Take paint off, to show the rooms and corridors under it</source>
      <translation>칠을 벗겨 그 아래의 방과 복도를 드러냅니다</translation>
    </message>
    <message>
      <source>Take seed {seed}</source>
      <translation>시드 {seed} 사용</translation>
    </message>
    <message>
      <source>Take the Plan from the Map</source>
      <translation>맵에서 구상도 가져오기</translation>
    </message>
    <message>
      <source>Take the changes at each save in Tiled or LDtk, and export again at each save here</source>
      <translation>Tiled나 LDtk에서 저장할 때마다 변경 내용을 가져오고, 여기서 저장할 때마다 다시 내보냅니다</translation>
    </message>
    <message>
      <source>Take the chosen prop out of the theme and off the map</source>
      <translation>고른 소품을 테마와 맵에서 뺍니다</translation>
    </message>
    <message>
      <source>Take the hardest start</source>
      <translation>가장 어려운 시작 적용</translation>
    </message>
    <message>
      <source>Take the heights from an equirectangular picture</source>
      <translation>등장방형 도법의 그림에서 높이를 가져옵니다</translation>
    </message>
    <message>
      <source>Take the kit's changes</source>
      <translation>키트의 변경 사항 가져오기</translation>
    </message>
    <message>
      <source>Take the selected objects out of their groups</source>
      <translation>선택한 개체를 그룹에서 뺍니다</translation>
    </message>
    <message>
      <source>Take the sprites of a kit's file, or of a Tiled tileset</source>
      <translation>키트 파일이나 Tiled 타일셋의 스프라이트를 가져옵니다</translation>
    </message>
    <message>
      <source>Take up the selected position, or watch the selected solution</source>
      <translation>선택한 국면에서 이어 하거나 선택한 풀이를 봅니다</translation>
    </message>
    <message>
      <source>Taking over solutions</source>
      <translation>풀이를 가져오는 중</translation>
    </message>
    <message>
      <source>Target</source>
      <translation>목표 난이도</translation>
    </message>
    <message>
      <source>Teach a Door</source>
      <translation>문 가르치기</translation>
    </message>
    <message>
      <source>Teach a Wall</source>
      <translation>벽 가르치기</translation>
    </message>
    <message>
      <source>Teach a door</source>
      <translation>문 가르치기</translation>
    </message>
    <message>
      <source>Teach a wall</source>
      <translation>벽 가르치기</translation>
    </message>
    <message>
      <source>Temperature</source>
      <translation>기온</translation>
    </message>
    <message>
      <source>Templates</source>
      <translation>템플릿</translation>
    </message>
    <message>
      <source>Templates and Rules…</source>
      <translation>템플릿과 규칙…</translation>
    </message>
    <message>
      <source>Terrain</source>
      <translation>지형</translation>
    </message>
    <message>
      <source>Terrains</source>
      <translation>지형</translation>
    </message>
    <message>
      <source>Terrains: {names}</source>
      <translation>지형: {names}</translation>
    </message>
    <message>
      <source>Tester {number}</source>
      <translation>테스터 {number}</translation>
    </message>
    <message>
      <source>Testers</source>
      <translation>테스터</translation>
    </message>
    <message>
      <source>Testers failed</source>
      <translation>테스터 실패율</translation>
    </message>
    <message>
      <source>Testers who won: {winners} of {testers}, so {percent}% failed.</source>
      <translation>테스터 {testers}명 중 {winners}명이 풀어, 실패율은 {percent}%입니다.</translation>
    </message>
    <message>
      <source>Testers’ attempts</source>
      <translation>테스터의 시도</translation>
    </message>
    <message>
      <source>Text</source>
      <translation>내용</translation>
    </message>
    <message>
      <source>Text Encoding</source>
      <translation>텍스트 인코딩</translation>
    </message>
    <message>
      <source>Text Encoding…</source>
      <translation>텍스트 인코딩…</translation>
    </message>
    <message>
      <source>Text holds no names, texts, lock numbers, links or marks of secrets. JSON does.</source>
      <translation>텍스트에는 이름, 글, 자물쇠 번호, 연결, 비밀 표시가 담기지 않습니다. JSON에는 담깁니다.</translation>
    </message>
    <message>
      <source>The XML's comments, and fields that SLC does not define, are left out.</source>
      <translation>XML 주석과 SLC에 정의되지 않은 필드는 제외됩니다.</translation>
    </message>
    <message>
      <source>The arrow marks the commonest losing push: {percent}% of all.</source>
      <translation>화살표는 가장 흔한 패착입니다. 전체의 {percent}%입니다.</translation>
    </message>
    <message>
      <source>The biomes that suit it, with commas between; empty for all land</source>
      <translation>알맞은 바이옴을 쉼표로 구분해 적습니다. 비우면 모든 육지입니다</translation>
    </message>
    <message>
      <source>The board</source>
      <translation>보드</translation>
    </message>
    <message>
      <source>The board as XSB text</source>
      <translation>XSB 텍스트로 나타낸 보드</translation>
    </message>
    <message>
      <source>The board is lopsided. Of {games} games between bots, {best} wins {most:.0%} and {worst} wins {least:.0%}</source>
      <translation>보드가 한쪽으로 치우쳤습니다. 봇끼리 둔 {games}판에서 {best}의 승률은 {most:.0%}, {worst}의 승률은 {least:.0%}입니다</translation>
    </message>
    <message>
      <source>The board no longer has what this names.</source>
      <translation>가리키는 대상이 이제 보드에 없습니다.</translation>
    </message>
    <message>
      <source>The bots are still playing this board…</source>
      <translation>봇이 아직 이 보드에서 게임을 하고 있습니다…</translation>
    </message>
    <message>
      <source>The bots did not play this board. Set a subdivision with at most {most:,} tiles</source>
      <translation>봇이 이 보드를 플레이하지 않았습니다. 타일이 {most:,}개 이하가 되도록 분할 수를 정하세요</translation>
    </message>
    <message>
      <source>The bots need two starts, and at most {most:,} tiles</source>
      <translation>봇이 플레이하려면 시작 위치가 둘 이상이고 타일이 {most:,}개 이하여야 합니다</translation>
    </message>
    <message>
      <source>The bots' games are not lopsided: each wins {least:.0%} to {most:.0%}. The starts still differ. {gap}</source>
      <translation>봇 게임은 한쪽으로 치우치지 않았습니다. 승률은 {least:.0%}~{most:.0%}입니다. 다만 시작 위치에는 차이가 있습니다. {gap}</translation>
    </message>
    <message>
      <source>The box at {cell} goes to {other}.</source>
      <translation>{cell}의 상자는 {other}로 갑니다.</translation>
    </message>
    <message>
      <source>The box at {cell} must leave its goal.</source>
      <translation>{cell}의 상자는 목표를 떠나야 합니다.</translation>
    </message>
    <message>
      <source>The built-in art that is drawn on it</source>
      <translation>그 위에 그려지는 기본 그림</translation>
    </message>
    <message>
      <source>The built-in art that it borrows</source>
      <translation>빌려 쓰는 기본 그림</translation>
    </message>
    <message>
      <source>The built-in art that it borrows where it has no sprite</source>
      <translation>스프라이트가 없을 때 빌려 쓰는 기본 그림</translation>
    </message>
    <message>
      <source>The cell in {option} is taken to be on the first level, {level}. For another level, give an object's name or class</source>
      <translation>{option}의 칸은 첫 레벨({level})에 있는 것으로 봅니다. 다른 레벨이라면 오브젝트의 이름이나 클래스를 지정하세요</translation>
    </message>
    <message>
      <source>The classes of a project are missing: {why}</source>
      <translation>프로젝트의 클래스를 읽지 못했습니다: {why}</translation>
    </message>
    <message>
      <source>The clipboard holds neither a Sokoban board nor moves</source>
      <translation>클립보드에 소코반 보드도 수순도 없습니다</translation>
    </message>
    <message>
      <source>The collection's name</source>
      <translation>모음집 이름</translation>
    </message>
    <message>
      <source>The colour of the earth below it</source>
      <translation>그 아래 흙의 색</translation>
    </message>
    <message>
      <source>The column over the footprint's middle</source>
      <translation>밑면 중심에 오는 픽셀 열</translation>
    </message>
    <message>
      <source>The column {name} was left out, though it differs on {count:,} of the tiles, such as {tile}. It follows from the heights, the biomes and the tables.</source>
      <translation>{name} 열은 {tile}번 등 타일 {count:,}개에서 다르지만 반영하지 않았습니다. 이 열은 높이, 바이옴, 표에 따라 정해집니다.</translation>
    </message>
    <message>
      <source>The difficulty of the last level, reached in even steps; 0 is that of the first</source>
      <translation>고르게 올라가 도달할 마지막 레벨의 난이도. 0이면 첫 레벨과 같습니다</translation>
    </message>
    <message>
      <source>The difficulty to aim at</source>
      <translation>맞추려는 난이도</translation>
    </message>
    <message>
      <source>The door to {map}</source>
      <translation>{map}(으)로 가는 문</translation>
    </message>
    <message>
      <source>The door “{name}” to {map}</source>
      <translation>{map}(으)로 가는 문 “{name}”</translation>
    </message>
    <message>
      <source>The dungeon as a graph</source>
      <translation>그래프로 본 던전</translation>
    </message>
    <message>
      <source>The earlier {name} is kept as {to}</source>
      <translation>이전 {name} 파일은 {to}에 보관됩니다</translation>
    </message>
    <message>
      <source>The edge towards {map}</source>
      <translation>{map} 쪽 가장자리</translation>
    </message>
    <message>
      <source>The encoding is a guess: {name}</source>
      <translation>추정한 인코딩: {name}</translation>
    </message>
    <message>
      <source>The estimate is {value}%.</source>
      <translation>추정치는 {value}%입니다.</translation>
    </message>
    <message>
      <source>The estimated percentage of plays that fail, in the pack’s order. A line that rises evenly eases players in. Click a dot to open its level.</source>
      <translation>실패할 것으로 추정되는 플레이의 비율을 팩의 순서대로 보여 줍니다. 고르게 오르면 플레이어가 차근차근 익힙니다. 점을 클릭하면 그 레벨이 열립니다.</translation>
    </message>
    <message>
      <source>The exports carry this name</source>
      <translation>내보낼 때 이 이름이 포함됩니다</translation>
    </message>
    <message>
      <source>The fewest moves, with a proof</source>
      <translation>최소 이동(증명 포함)</translation>
    </message>
    <message>
      <source>The fewest pushes, with a proof</source>
      <translation>최소 밀기(증명 포함)</translation>
    </message>
    <message>
      <source>The figure jumps down this far. It climbs half a unit</source>
      <translation>인물은 이 높이까지 뛰어내립니다. 오를 수 있는 높이는 반 단위입니다</translation>
    </message>
    <message>
      <source>The file of your games was damaged, and was set aside as {path}. All that could be read is kept.</source>
      <translation>게임 파일이 손상되어 {path}(으)로 옮겼습니다. 읽을 수 있는 내용은 모두 보존했습니다.</translation>
    </message>
    <message>
      <source>The first {count} pages are shown.</source>
      <translation>처음 {count}쪽만 보여 줍니다.</translation>
    </message>
    <message>
      <source>The floor inside the selected tiles becomes one room, whatever its shape</source>
      <translation>선택한 타일 안의 바닥이 모양에 상관없이 방 하나가 됩니다</translation>
    </message>
    <message>
      <source>The gate is shut. Lever {number} opens it.</source>
      <translation>창살문이 닫혀 있습니다. 레버 {number}(으)로 엽니다.</translation>
    </message>
    <message>
      <source>The generator {name} is not installed.</source>
      <translation>{name} 생성기가 설치되어 있지 않습니다.</translation>
    </message>
    <message>
      <source>The globe cannot be shown: {why}.</source>
      <translation>지구본을 표시할 수 없습니다: {why}.</translation>
    </message>
    <message>
      <source>The goal at {cell} is filled before {other}.</source>
      <translation>{cell}의 목표를 {other}보다 먼저 채웁니다.</translation>
    </message>
    <message>
      <source>The goal cannot be reached: {thing}</source>
      <translation>목표에 닿을 수 없음: {thing}</translation>
    </message>
    <message>
      <source>The goal lies in the picked room, and rolls add no other goal</source>
      <translation>고른 방에 목표를 두며, 다시 굴려도 다른 목표를 만들지 않습니다</translation>
    </message>
    <message>
      <source>The goal seems to be locked, and opening it is not checked: {thing}. Give its type the role of a lock, or tick Goal for the right thing</source>
      <translation>목표가 잠겨 있는 듯하지만 열 수 있는지는 검사하지 않았습니다: {thing}. 그 유형의 역할을 자물쇠로 정하거나, 맞는 사물의 ‘목표’를 켜세요</translation>
    </message>
    <message>
      <source>The goal “{name}” cannot be reached</source>
      <translation>목표 “{name}”에 도달할 수 없습니다</translation>
    </message>
    <message>
      <source>The greatest share of a cell that its first part gets</source>
      <translation>셀을 나눌 때 첫 부분이 차지하는 최대 비율</translation>
    </message>
    <message>
      <source>The greatest share of its cell's side that a room takes</source>
      <translation>방이 셀의 한 변에서 차지하는 최대 비율</translation>
    </message>
    <message>
      <source>The grid that objects and paths snap to</source>
      <translation>개체와 경로를 맞출 격자</translation>
    </message>
    <message>
      <source>The ground that shows through transparent tiles</source>
      <translation>투명한 타일 아래로 비치는 바닥</translation>
    </message>
    <message>
      <source>The ground's own tiles are left out; a .tmx export has them</source>
      <translation>지면에 지정한 타일은 빠집니다. .tmx 내보내기에는 포함됩니다</translation>
    </message>
    <message>
      <source>The heightmap gives every tile the same height. Choose a picture with dark seas and lighter land</source>
      <translation>높이 맵이 모든 타일에 같은 높이를 줍니다. 바다는 어둡고 육지는 더 밝은 그림을 고르세요</translation>
    </message>
    <message>
      <source>The heightmap has no black for a sea, so Sea's grey was set to {grey}</source>
      <translation>높이 지도에 바다가 될 검은색이 없어 바다의 밝기를 {grey}(으)로 정했습니다</translation>
    </message>
    <message>
      <source>The heightmap is sea up to this brightness</source>
      <translation>높이 지도에서 이 밝기까지가 바다입니다</translation>
    </message>
    <message>
      <source>The heights of {count:,} tiles have changed, so the sheet may be another planet's.</source>
      <translation>타일 {count:,}개의 높이가 바뀌었습니다. 다른 행성의 시트일 수 있습니다.</translation>
    </message>
    <message>
      <source>The heights were imported</source>
      <translation>높이를 가져왔습니다</translation>
    </message>
    <message>
      <source>The item that lets the player cross it; empty for none</source>
      <translation>이 지형을 건너게 해 주는 아이템입니다. 없으면 비워 둡니다</translation>
    </message>
    <message>
      <source>The key opens one door, and is then gone</source>
      <translation>문 하나를 열면 열쇠가 사라집니다</translation>
    </message>
    <message>
      <source>The key to “{name}” lies behind its own lock, in {map}</source>
      <translation>“{name}”의 열쇠가 그 자물쇠 뒤인 {map}에 있습니다</translation>
    </message>
    <message>
      <source>The keys are taken to last, and may not be enough if they are used up: {names}. Tick Used Up for them, or set their property single_use to true or false</source>
      <translation>열쇠가 없어지지 않는다고 보았으며, 소모된다면 모자랄 수 있습니다: {names}. 해당 열쇠의 ‘일회용’을 켜거나 single_use 속성을 true 또는 false로 지정하세요</translation>
    </message>
    <message>
      <source>The language changes at the next start</source>
      <translation>언어는 다음에 시작할 때 바뀝니다</translation>
    </message>
    <message>
      <source>The last start did not finish, so its tabs were left closed.</source>
      <translation>지난번에 시작을 마치지 못해 탭을 다시 열지 않았습니다.</translation>
    </message>
    <message>
      <source>The layer {name} is left out: LDtk gets only visible tiles</source>
      <translation>{name} 레이어는 제외됩니다. LDtk에는 보이는 타일만 들어갑니다</translation>
    </message>
    <message>
      <source>The layer {name} is shown plain: scenes have no blending or parallax</source>
      <translation>{name} 레이어는 효과 없이 표시됩니다. 장면에는 혼합이나 시차가 없습니다</translation>
    </message>
    <message>
      <source>The layer {name} keeps its tiles, but no offset, tint, blending, parallax or properties</source>
      <translation>{name} 레이어의 타일은 유지되지만 오프셋, 색조, 혼합, 시차, 속성은 빠집니다</translation>
    </message>
    <message>
      <source>The least share of a cell that its first part gets</source>
      <translation>셀을 나눌 때 첫 부분이 차지하는 최소 비율</translation>
    </message>
    <message>
      <source>The least share of its cell's side that a room takes</source>
      <translation>방이 셀의 한 변에서 차지하는 최소 비율</translation>
    </message>
    <message>
      <source>The least steps from a key to its lock, and from each of them to the start</source>
      <translation>열쇠와 자물쇠 사이, 그리고 그 둘과 시작 사이의 최소 걸음 수</translation>
    </message>
    <message>
      <source>The level has changed, so the shorter solution no longer fits</source>
      <translation>레벨이 바뀌어 더 짧은 풀이가 이제 맞지 않습니다</translation>
    </message>
    <message>
      <source>The level has changed. Keep Going searches again.</source>
      <translation>레벨이 바뀌었습니다. ‘계속 찾기’로 다시 찾을 수 있습니다.</translation>
    </message>
    <message>
      <source>The level has no solution</source>
      <translation>이 레벨에는 풀이가 없습니다</translation>
    </message>
    <message>
      <source>The level is too big for the solver</source>
      <translation>솔버가 풀기에는 레벨이 너무 큽니다</translation>
    </message>
    <message>
      <source>The level's name</source>
      <translation>레벨 이름</translation>
    </message>
    <message>
      <source>The level, counted from 1</source>
      <translation>1부터 센 레벨 번호</translation>
    </message>
    <message>
      <source>The level, counted from 1; 0 is all of them</source>
      <translation>1부터 센 레벨 번호. 0은 전체입니다</translation>
    </message>
    <message>
      <source>The levels are too small for their titles; a PDF has room for them.</source>
      <translation>레벨이 너무 작아 제목을 적을 수 없습니다. PDF에는 넣을 수 있습니다.</translation>
    </message>
    <message>
      <source>The levels of LDtk to learn from, with commas; with none, all</source>
      <translation>배울 LDtk 레벨(쉼표로 구분). 비우면 전부입니다</translation>
    </message>
    <message>
      <source>The level’s stored solutions now fit the new board</source>
      <translation>저장된 풀이를 새 판에 맞췄습니다</translation>
    </message>
    <message>
      <source>The longitude in the middle of the heightmap</source>
      <translation>높이 지도 한가운데의 경도</translation>
    </message>
    <message>
      <source>The lowest layer that is drawn over the player; with none, the names tell</source>
      <translation>플레이어 위에 그리는 가장 아래 레이어. 비우면 이름으로 판단합니다</translation>
    </message>
    <message>
      <source>The map holds one picture of each object, without its other frames</source>
      <translation>맵에는 개체마다 그림 하나만 들어가며 다른 프레임은 들어가지 않습니다</translation>
    </message>
    <message>
      <source>The map is seen from above, even if it has ladders or a sky</source>
      <translation>사다리나 하늘이 있어도 위에서 본 맵입니다</translation>
    </message>
    <message>
      <source>The map is seen from the side, so no route is checked</source>
      <translation>옆에서 본 맵이므로 경로를 검사하지 않습니다</translation>
    </message>
    <message>
      <source>The map is seen from the side, so where a player gets is not checked</source>
      <translation>옆에서 본 맵이므로 플레이어가 갈 수 있는 곳을 검사하지 않습니다</translation>
    </message>
    <message>
      <source>The map is shown as it was last read. {why}</source>
      <translation>맵을 마지막으로 읽은 모습으로 표시합니다. {why}</translation>
    </message>
    <message>
      <source>The map's property {name} is damaged: {why}</source>
      <translation>맵의 속성 {name}이(가) 손상되었습니다: {why}</translation>
    </message>
    <message>
      <source>The map's property {name} is replaced by ours of that name</source>
      <translation>맵의 {name} 속성이 이름이 같은 이 프로그램의 속성으로 바뀝니다</translation>
    </message>
    <message>
      <source>The map's walls are not checked, since tiles and zones stop nobody. Give the walls a footprint</source>
      <translation>타일과 구역은 길을 막지 않으므로 맵의 벽은 검사하지 않았습니다. 벽에 밑면을 주세요</translation>
    </message>
    <message>
      <source>The marked box can never reach a goal.</source>
      <translation>표시된 상자는 목표에 갈 수 없습니다.</translation>
    </message>
    <message>
      <source>The median time to a win is {time}.</source>
      <translation>푸는 데 걸린 시간의 중앙값은 {time}입니다.</translation>
    </message>
    <message>
      <source>The most squares across, walls included</source>
      <translation>벽을 포함한 최대 가로 칸 수</translation>
    </message>
    <message>
      <source>The most squares down, walls included</source>
      <translation>벽을 포함한 최대 세로 칸 수</translation>
    </message>
    <message>
      <source>The moves after this push stay</source>
      <translation>이 밀기 뒤의 수순은 그대로 둡니다</translation>
    </message>
    <message>
      <source>The moves before this push’s walk stay</source>
      <translation>이 밀기로 걸어가기 전의 수순은 그대로 둡니다</translation>
    </message>
    <message>
      <source>The name of the object that the arrows move. With none, a figure is added</source>
      <translation>방향키로 움직일 개체의 이름. 없으면 인물이 하나 추가됩니다</translation>
    </message>
    <message>
      <source>The name or class of objects, or a cell of the first level as X,Y</source>
      <translation>오브젝트의 이름이나 클래스, 또는 첫 레벨의 칸(X,Y)</translation>
    </message>
    <message>
      <source>The number of pentagons is {count}, not 12</source>
      <translation>오각형이 12개가 아니라 {count}개입니다</translation>
    </message>
    <message>
      <source>The number of the key that it needs</source>
      <translation>필요한 열쇠의 번호</translation>
    </message>
    <message>
      <source>The numbers of the keys in it, such as 1, 2</source>
      <translation>안에 있는 열쇠의 번호(예: 1, 2)</translation>
    </message>
    <message>
      <source>The objects called {name}</source>
      <translation>{name}(이)라는 오브젝트</translation>
    </message>
    <message>
      <source>The objects of the layer {name}</source>
      <translation>{name} 레이어의 오브젝트</translation>
    </message>
    <message>
      <source>The objects of {name} that are no things are left out</source>
      <translation>{name}의 개체 중 사물이 아닌 것은 제외됩니다</translation>
    </message>
    <message>
      <source>The only direction in which the door can be passed</source>
      <translation>문을 지나갈 수 있는 유일한 방향</translation>
    </message>
    <message>
      <source>The page says that it records, and testers save a file to send to you</source>
      <translation>페이지가 기록 중임을 알리고, 테스터는 파일을 저장해 보내 줍니다</translation>
    </message>
    <message>
      <source>The path of {mover} crosses ground that cannot be walked on</source>
      <translation>{mover}의 경로가 걸을 수 없는 지면을 지나갑니다</translation>
    </message>
    <message>
      <source>The path of {mover} leaves the scene</source>
      <translation>경로가 장면을 벗어납니다: {mover}</translation>
    </message>
    <message>
      <source>The percentage of plays that should fail: 15 is easy, 50 is hard, and 0 is any</source>
      <translation>실패해야 할 플레이의 백분율: 15는 쉽고 50은 어려우며 0은 상관없음입니다</translation>
    </message>
    <message>
      <source>The picture {path} cannot be read: {why}</source>
      <translation>그림 {path}을(를) 읽을 수 없습니다: {why}</translation>
    </message>
    <message>
      <source>The picture {path} is missing</source>
      <translation>그림 {path}이(가) 없습니다</translation>
    </message>
    <message>
      <source>The plan can be finished.</source>
      <translation>이 구상도는 끝까지 깰 수 있습니다.</translation>
    </message>
    <message>
      <source>The plan's room {name} is not on the map</source>
      <translation>구상도의 방 {name}이(가) 맵에 없습니다</translation>
    </message>
    <message>
      <source>The player cannot reach a box</source>
      <translation>플레이어가 갈 수 없는 상자가 있습니다</translation>
    </message>
    <message>
      <source>The player cannot reach a goal</source>
      <translation>플레이어가 갈 수 없는 목표가 있습니다</translation>
    </message>
    <message>
      <source>The player cannot reach {count} boxes</source>
      <translation>플레이어가 갈 수 없는 상자가 {count}개 있습니다</translation>
    </message>
    <message>
      <source>The player cannot reach {count} goals</source>
      <translation>플레이어가 갈 수 없는 목표가 {count}개 있습니다</translation>
    </message>
    <message>
      <source>The player never gets here with what it takes to pass</source>
      <translation>플레이어가 지나가는 데 필요한 것을 가지고 여기에 올 수 없습니다</translation>
    </message>
    <message>
      <source>The player never has the keys to enter: {names}</source>
      <translation>플레이어가 다음 방에 들어갈 열쇠를 얻지 못합니다: {names}</translation>
    </message>
    <message>
      <source>The player wins by reaching it.</source>
      <translation>플레이어가 여기에 닿으면 이깁니다.</translation>
    </message>
    <message>
      <source>The players' scores</source>
      <translation>플레이어 점수</translation>
    </message>
    <message>
      <source>The players' version leaves out objects of these types: {names}. To show them, change the type's Players setting</source>
      <translation>플레이어용 버전에서는 다음 유형의 오브젝트가 빠집니다: {names}. 표시하려면 유형의 플레이어 설정을 바꾸세요</translation>
    </message>
    <message>
      <source>The players' version leaves out the tiles that only these layers have: {names}</source>
      <translation>플레이어용에서는 다음 레이어에만 있는 타일을 뺍니다: {names}</translation>
    </message>
    <message>
      <source>The players' version leaves out what may be secret, and all that lies behind such a door: {names}. To show them, untick May Be Secret, or set their property secret to false</source>
      <translation>플레이어용 버전에서는 비밀일 수 있는 것과 그런 문 뒤의 모든 것이 빠집니다: {names}. 표시하려면 '비밀일 수 있음'을 해제하거나 secret 속성을 false로 설정하세요</translation>
    </message>
    <message>
      <source>The props were left out, since there are more than {most:,}.</source>
      <translation>소품이 {most:,}개를 넘어 빠졌습니다.</translation>
    </message>
    <message>
      <source>The pushes of each level’s best known solution, in the pack’s order. Click a dot to open its level.</source>
      <translation>각 레벨의 가장 좋은 풀이의 밀기 수를 팩의 순서대로 보여 줍니다. 점을 클릭하면 그 레벨이 열립니다.</translation>
    </message>
    <message>
      <source>The right button paints the first material, or erases a layer's tiles.</source>
      <translation>오른쪽 버튼은 첫 번째 재질을 칠하거나 레이어의 타일을 지웁니다.</translation>
    </message>
    <message>
      <source>The river {title} runs uphill</source>
      <translation>강 {title}이(가) 오르막으로 흐릅니다</translation>
    </message>
    <message>
      <source>The room {name} is not in the plan</source>
      <translation>방 {name}이(가) 구상도에 없습니다</translation>
    </message>
    <message>
      <source>The room's description</source>
      <translation>방에 대한 설명</translation>
    </message>
    <message>
      <source>The route from the start to the goal, from left to right. A bar is a room or a corridor, and grows with its monsters and traps. Grey is walked a second time.</source>
      <translation>시작에서 목표까지의 경로를 왼쪽부터 보여 줍니다. 막대는 방이나 복도이고, 몬스터와 함정이 많을수록 높습니다. 회색은 다시 지나는 곳입니다.</translation>
    </message>
    <message>
      <source>The route has {count} steps, and you wish for {wanted}.</source>
      <translation>경로가 {count}걸음입니다. 희망은 {wanted}걸음입니다.</translation>
    </message>
    <message>
      <source>The row on the footprint's middle</source>
      <translation>밑면 중심에 오는 픽셀 행</translation>
    </message>
    <message>
      <source>The rule of {resource} names the biome {name}, which is not in the table</source>
      <translation>{resource}의 규칙에 적힌 바이옴 {name}이(가) 표에 없습니다</translation>
    </message>
    <message>
      <source>The rules, if they lay most tiles</source>
      <translation>타일 대부분을 규칙이 놓았다면 규칙</translation>
    </message>
    <message>
      <source>The same</source>
      <translation>같음</translation>
    </message>
    <message>
      <source>The same seed always gives the same result</source>
      <translation>시드가 같으면 결과도 항상 같습니다</translation>
    </message>
    <message>
      <source>The samples' tiles</source>
      <translation>견본의 타일</translation>
    </message>
    <message>
      <source>The samples' tiles, or the auto-layer rules of an LDtk project</source>
      <translation>견본의 타일, 또는 LDtk 프로젝트의 자동 레이어 규칙</translation>
    </message>
    <message>
      <source>The scene is too crowded to sort: {why}</source>
      <translation>장면이 너무 복잡해 정렬할 수 없습니다: {why}</translation>
    </message>
    <message>
      <source>The search begins as soon as there is a worker and memory for it.</source>
      <translation>작업 프로세스와 메모리가 확보되는 대로 탐색을 시작합니다.</translation>
    </message>
    <message>
      <source>The search over time: the length below which no solution exists, or else the most boxes that it has got onto goals. A line that stays flat means that it is stuck.</source>
      <translation>시간에 따른 탐색입니다. 이보다 짧은 풀이는 없다는 길이, 또는 목표에 올린 상자의 최대 개수입니다. 선이 평평하면 막힌 것입니다.</translation>
    </message>
    <message>
      <source>The shape of the adventure</source>
      <translation>모험의 짜임새</translation>
    </message>
    <message>
      <source>The share of generated rooms that hold one</source>
      <translation>생성된 방 가운데 이것이 놓이는 방의 비율</translation>
    </message>
    <message>
      <source>The share of locks that are gates with a lever</source>
      <translation>자물쇠 중 레버로 여는 창살문의 비율</translation>
    </message>
    <message>
      <source>The share of neighbouring chambers that run together</source>
      <translation>서로 트여 있는 이웃 동굴 방의 비율</translation>
    </message>
    <message>
      <source>The share of rooms that are round</source>
      <translation>둥근 방의 비율</translation>
    </message>
    <message>
      <source>The share of rooms that hold a monster</source>
      <translation>몬스터가 있는 방의 비율</translation>
    </message>
    <message>
      <source>The share of the floor that is flooded</source>
      <translation>바닥이 잠기는 비율</translation>
    </message>
    <message>
      <source>The share of the maze's dead ends that stay</source>
      <translation>미로의 막다른 길 중 남겨 두는 비율</translation>
    </message>
    <message>
      <source>The share of the planet that is land, while the sea level is 0.5</source>
      <translation>해수면이 0.5일 때 행성에서 육지가 차지하는 비율</translation>
    </message>
    <message>
      <source>The share of this floor's keys that lie one or two floors up</source>
      <translation>이 층의 열쇠 중 한두 층 위에 놓이는 비율</translation>
    </message>
    <message>
      <source>The sheet has too few frames for these facings.</source>
      <translation>이 방향 수에 비해 시트의 프레임이 부족합니다.</translation>
    </message>
    <message>
      <source>The size of the pages</source>
      <translation>페이지 크기</translation>
    </message>
    <message>
      <source>The skin cannot be shown. {why}</source>
      <translation>스킨을 표시할 수 없습니다. {why}</translation>
    </message>
    <message>
      <source>The small model on its tiles</source>
      <translation>타일 위에 서는 작은 모형</translation>
    </message>
    <message>
      <source>The smallest cell that is still cut across its height</source>
      <translation>위아래로 나눌 수 있는 셀의 최소 높이</translation>
    </message>
    <message>
      <source>The smallest cell that is still cut across its width</source>
      <translation>좌우로 나눌 수 있는 셀의 최소 너비</translation>
    </message>
    <message>
      <source>The solution never uses {count} square of floor.</source>
      <translation>이 풀이는 바닥 {count}칸을 쓰지 않습니다.</translation>
    </message>
    <message>
      <source>The solution never uses {count} squares of floor.</source>
      <translation>이 풀이는 바닥 {count}칸을 쓰지 않습니다.</translation>
    </message>
    <message>
      <source>The solution uses all the floor.</source>
      <translation>이 풀이는 바닥을 모두 씁니다.</translation>
    </message>
    <message>
      <source>The solver is being compiled, which happens only once. You can go on drawing.</source>
      <translation>솔버를 컴파일하고 있습니다. 처음 한 번만 필요하며 계속 그려도 됩니다.</translation>
    </message>
    <message>
      <source>The solver’s verdict, after each edit. A push moves a box one square, and a move is any step of the player. “Proved” means that no shorter solution exists.</source>
      <translation>편집할 때마다 솔버가 내리는 판정입니다. 밀기는 상자를 한 칸 옮기는 것, 이동은 플레이어의 모든 걸음입니다. “증명됨”은 더 짧은 풀이가 없다는 뜻입니다.</translation>
    </message>
    <message>
      <source>The sort of value that it holds</source>
      <translation>이 필드에 담는 값의 종류</translation>
    </message>
    <message>
      <source>The sprite in its box</source>
      <translation>경계 상자 안의 스프라이트</translation>
    </message>
    <message>
      <source>The sprite's name in the palette and in exports</source>
      <translation>팔레트와 내보낸 파일에 쓰이는 스프라이트 이름</translation>
    </message>
    <message>
      <source>The start is a guess: {names}. Tick Start for the right thing, or set the option start</source>
      <translation>시작점은 추측입니다: {names}. 맞는 사물의 ‘시작’을 켜거나 start 옵션을 지정하세요</translation>
    </message>
    <message>
      <source>The start of {player} is cut off</source>
      <translation>{player}의 시작 위치가 고립되어 있습니다</translation>
    </message>
    <message>
      <source>The starter game has no jumping, and does not cross the edges of levels</source>
      <translation>시작용 게임에는 점프가 없고 레벨의 가장자리를 넘어가지 않습니다</translation>
    </message>
    <message>
      <source>The steps from the start to the goal, give or take a tenth; 0 for any</source>
      <translation>시작에서 목표까지의 걸음 수(오차 10%). 0이면 상관없음</translation>
    </message>
    <message>
      <source>The table of materials is full, so these were left out: {names}</source>
      <translation>재질 표가 가득 차서 다음은 빠졌습니다: {names}</translation>
    </message>
    <message>
      <source>The theme draws {count} tile of wall like floor; thicken the wall there</source>
      <translation>테마가 벽 {count}칸을 바닥처럼 그립니다. 그곳의 벽을 두껍게 하세요</translation>
    </message>
    <message>
      <source>The theme draws {count} tiles of wall like floor; thicken the walls there</source>
      <translation>테마가 벽 {count}칸을 바닥처럼 그립니다. 그곳의 벽을 두껍게 하세요</translation>
    </message>
    <message>
      <source>The theme hides {count} tile of floor; widen the way there</source>
      <translation>테마가 바닥 {count}칸을 가립니다. 그곳의 길을 넓히세요</translation>
    </message>
    <message>
      <source>The theme hides {count} tiles of floor; widen the ways there</source>
      <translation>테마가 바닥 {count}칸을 가립니다. 그곳의 길을 넓히세요</translation>
    </message>
    <message>
      <source>The theme {theme} has no art for this, and draws it as floor or as wall: {terrain}</source>
      <translation>테마 {theme}에 이 지형의 그림이 없어 바닥이나 벽으로 그립니다: {terrain}</translation>
    </message>
    <message>
      <source>The ticked changes are taken. They are green on the map.</source>
      <translation>체크한 변경 내용을 가져옵니다. 맵에는 초록색으로 표시됩니다.</translation>
    </message>
    <message>
      <source>The tiles above the sea, and their share of the whole planet</source>
      <translation>해수면 위의 타일 수와 행성 전체에서 차지하는 비율</translation>
    </message>
    <message>
      <source>The tiles are shrunk to {side} pixels, to fit one picture</source>
      <translation>그림 한 장에 담기 위해 타일을 {side}픽셀로 줄였습니다</translation>
    </message>
    <message>
      <source>The tiles of the layer {name}</source>
      <translation>{name} 레이어의 타일</translation>
    </message>
    <message>
      <source>The tiles of the layers</source>
      <translation>레이어의 타일</translation>
    </message>
    <message>
      <source>The tiles of {name} become still squares in LDtk</source>
      <translation>{name}의 타일은 LDtk에서 움직이지 않는 정사각형이 됩니다</translation>
    </message>
    <message>
      <source>The tiles were imported</source>
      <translation>타일을 가져왔습니다</translation>
    </message>
    <message>
      <source>The tileset's colours, a map drawn in ink, or plain black lines on white</source>
      <translation>타일셋의 색, 잉크로 그린 지도, 또는 흰 바탕의 검은 선</translation>
    </message>
    <message>
      <source>The tileset's colours, or a map drawn in ink</source>
      <translation>타일셋의 색 또는 잉크로 그린 지도</translation>
    </message>
    <message>
      <source>The value of each player’s land after each round. The most at the end wins.</source>
      <translation>라운드가 끝날 때마다 각 플레이어가 가진 땅의 가치입니다. 마지막에 가장 높은 쪽이 이깁니다.</translation>
    </message>
    <message>
      <source>The value of the tiles within reach of the start</source>
      <translation>시작 위치에서 닿는 타일의 가치</translation>
    </message>
    <message>
      <source>The walls leave a way out</source>
      <translation>벽에 밖으로 나가는 틈이 있습니다</translation>
    </message>
    <message>
      <source>The way to a goal depends on things whose names or properties are not understood: {names}. If they ask for nothing more, untick May Be Locked for them, or set their property may_be_locked to false</source>
      <translation>목표로 가는 길이 이름이나 속성을 해석할 수 없는 사물에 달려 있습니다: {names}. 다른 조건이 없다면 '잠겼을 수 있음'을 해제하거나 may_be_locked 속성을 false로 설정하세요</translation>
    </message>
    <message>
      <source>The way {way} is not as planned</source>
      <translation>길 {way}이(가) 구상도와 다릅니다</translation>
    </message>
    <message>
      <source>The way {way} is not in the plan</source>
      <translation>길 {way}이(가) 구상도에 없습니다</translation>
    </message>
    <message>
      <source>The way {way} needs the tile at {x}, {y}. Move or remove what is there: {thing}</source>
      <translation>{way} 길에는 {x}, {y}의 타일이 필요합니다. 그곳에 있는 것을 옮기거나 없애세요: {thing}</translation>
    </message>
    <message>
      <source>The ways between these rooms cannot all lie on one floor without crossing: {names}. Remove a way, or put {name} on another floor</source>
      <translation>다음 방들 사이의 길은 교차하지 않고 한 층에 놓을 수 없습니다: {names}. 길 하나를 지우거나 {name}을(를) 다른 층에 두세요</translation>
    </message>
    <message>
      <source>The year's mean, in degrees Celsius</source>
      <translation>연평균 기온(섭씨)</translation>
    </message>
    <message>
      <source>The yields of the starts</source>
      <translation>시작 위치의 산출량</translation>
    </message>
    <message>
      <source>The {count} marked boxes can never all reach goals.</source>
      <translation>표시된 상자 {count}개를 모두 목표에 놓을 수는 없습니다.</translation>
    </message>
    <message>
      <source>Their files can be imported again.</source>
      <translation>파일은 다시 가져올 수 있습니다.</translation>
    </message>
    <message>
      <source>Theme</source>
      <translation>테마</translation>
    </message>
    <message>
      <source>Theme of the selection</source>
      <translation>선택 영역의 테마</translation>
    </message>
    <message>
      <source>Theme of this floor</source>
      <translation>이 층의 테마</translation>
    </message>
    <message>
      <source>Themes</source>
      <translation>테마</translation>
    </message>
    <message>
      <source>There are no boxes</source>
      <translation>상자가 없습니다</translation>
    </message>
    <message>
      <source>There are no boxes or goals</source>
      <translation>상자와 목표가 없습니다</translation>
    </message>
    <message>
      <source>There are no stairs to start from</source>
      <translation>시작할 계단이 없습니다</translation>
    </message>
    <message>
      <source>There are too many ways through the plan for all of them to be checked</source>
      <translation>구상도를 지나는 방법이 너무 많아 모두 검사하지 못했습니다</translation>
    </message>
    <message>
      <source>There are too many ways to use the keys for all of them to be checked. Untick Used Up for some keys, or give their locks numbers of their own</source>
      <translation>열쇠를 쓰는 방법이 너무 많아 모두 검사하지 못했습니다. 일부 열쇠의 ‘일회용’을 끄거나 자물쇠마다 다른 번호를 주세요</translation>
    </message>
    <message>
      <source>There are {count} players; a level has one</source>
      <translation>플레이어가 {count}명입니다. 한 명만 있어야 합니다</translation>
    </message>
    <message>
      <source>There is already a property called {name}</source>
      <translation>{name} 속성이 이미 있습니다</translation>
    </message>
    <message>
      <source>There is more than one player</source>
      <translation>플레이어가 둘 이상입니다</translation>
    </message>
    <message>
      <source>There is no chest to reach</source>
      <translation>도착할 보물 상자가 없습니다</translation>
    </message>
    <message>
      <source>There is no goal, so winning is not checked. Tick Goal for a thing, or open a map with the option goal=NAME or goal=X,Y</source>
      <translation>목표가 없어 이길 수 있는지 검사하지 않았습니다. 사물의 ‘목표’를 켜거나 goal=NAME 또는 goal=X,Y 옵션으로 맵을 여세요</translation>
    </message>
    <message>
      <source>There is no player</source>
      <translation>플레이어가 없습니다</translation>
    </message>
    <message>
      <source>There is no solution to judge.</source>
      <translation>판단할 풀이가 없습니다.</translation>
    </message>
    <message>
      <source>There is no space for all the ways of {name}. {advice}</source>
      <translation>{name}의 길을 모두 낼 공간이 없습니다. {advice}</translation>
    </message>
    <message>
      <source>There is no start, so reach is not checked. Tick Start for a thing, or open a map with the option start=NAME or start=X,Y</source>
      <translation>시작점이 없어 도달 여부를 검사하지 않았습니다. 사물의 ‘시작’을 켜거나 start=NAME 또는 start=X,Y 옵션으로 맵을 여세요</translation>
    </message>
    <message>
      <source>There is no way back from the drop at {x}, {y}</source>
      <translation>{x}, {y}에서 뛰어내리면 돌아올 길이 없습니다</translation>
    </message>
    <message>
      <source>There is nowhere to stand at the other end: {thing}</source>
      <translation>반대쪽 끝에 설 곳이 없음: {thing}</translation>
    </message>
    <message>
      <source>These are the present rooms. Once you change the plan, the map follows it.</source>
      <translation>지금의 방들입니다. 구상도를 고치면 맵이 구상도를 따릅니다.</translation>
    </message>
    <message>
      <source>These columns were left out: {names}. Put field: before the name of a field.</source>
      <translation>다음 열은 제외했습니다: {names}. 필드 이름 앞에는 field:를 붙이세요.</translation>
    </message>
    <message>
      <source>These fields are not known, and are left out: {names}</source>
      <translation>알 수 없는 필드는 뺍니다: {names}</translation>
    </message>
    <message>
      <source>These files were changed since the last export. Replace them?</source>
      <translation>마지막으로 내보낸 뒤 이 파일들이 바뀌었습니다. 덮어쓸까요?</translation>
    </message>
    <message>
      <source>These levels cannot be played, and are left out: {numbers}</source>
      <translation>플레이할 수 없어 제외한 레벨: {numbers}</translation>
    </message>
    <message>
      <source>These levels have no stored solution: {numbers}</source>
      <translation>저장된 풀이가 없는 레벨: {numbers}</translation>
    </message>
    <message>
      <source>These levels need JavaScript.</source>
      <translation>이 레벨을 플레이하려면 JavaScript가 필요합니다.</translation>
    </message>
    <message>
      <source>These rules were drafted from the maps. Look them over, and save them.</source>
      <translation>맵에서 규칙의 초안을 만들었습니다. 살펴본 뒤 저장하세요.</translation>
    </message>
    <message>
      <source>These tiles cannot be joined.</source>
      <translation>이 타일들은 합칠 수 없습니다.</translation>
    </message>
    <message>
      <source>They are lost if you discard them.</source>
      <translation>버리면 변경 내용이 사라집니다.</translation>
    </message>
    <message>
      <source>They may hold work from another program. A backup of each is kept.</source>
      <translation>다른 프로그램에서 한 작업이 들어 있을 수 있습니다. 각 파일의 백업을 남깁니다.</translation>
    </message>
    <message>
      <source>Things</source>
      <translation>사물</translation>
    </message>
    <message>
      <source>Things that go with this type: {count}</source>
      <translation>이 유형과 함께 사라지는 사물: {count}개</translation>
    </message>
    <message>
      <source>This Floor</source>
      <translation>이 층</translation>
    </message>
    <message>
      <source>This browser does not let the page keep your progress.</source>
      <translation>이 브라우저에서는 진행 상황을 저장할 수 없습니다.</translation>
    </message>
    <message>
      <source>This cannot be undone.</source>
      <translation>되돌릴 수 없습니다.</translation>
    </message>
    <message>
      <source>This case has no tile, and takes the nearest one</source>
      <translation>이 경우에는 타일이 없어 가장 비슷한 타일을 씁니다</translation>
    </message>
    <message>
      <source>This document cannot be shown. It can still be saved.</source>
      <translation>이 문서를 표시할 수 없습니다. 저장은 할 수 있습니다.</translation>
    </message>
    <message>
      <source>This document uses files outside its folder, and its exports may show them: {paths}</source>
      <translation>이 문서는 폴더 밖의 파일을 사용하며, 내보낸 파일에 그 내용이 나타날 수 있습니다: {paths}</translation>
    </message>
    <message>
      <source>This dungeon has a theme called {name} already.</source>
      <translation>이 던전에는 이미 {name} 테마가 있습니다.</translation>
    </message>
    <message>
      <source>This file cannot be used.</source>
      <translation>이 파일은 사용할 수 없습니다.</translation>
    </message>
    <message>
      <source>This floor has no generator. Choose one in Properties.</source>
      <translation>이 층에는 생성기가 없습니다. 속성에서 고르세요.</translation>
    </message>
    <message>
      <source>This format leaves out {what}. The .json export holds them.</source>
      <translation>이 형식에서는 다음이 빠집니다: {what}. .json으로 내보내면 담깁니다.</translation>
    </message>
    <message>
      <source>This is a map of Tiled {version}. What is new since 1.12 is left out</source>
      <translation>Tiled {version}의 맵입니다. 1.12 이후에 추가된 내용은 제외됩니다</translation>
    </message>
    <message>
      <source>This is a new project: it has the tiles of yours, but not its rules and tilesets</source>
      <translation>새 프로젝트입니다. 원래 프로젝트의 타일은 담지만 규칙과 타일셋은 담지 않습니다</translation>
    </message>
    <message>
      <source>This is a playtest: your moves and times are recorded in this browser. Nothing is sent. When you stop, save them and give the file to the author.</source>
      <translation>플레이테스트입니다. 수순과 시간이 이 브라우저에 기록되며, 아무것도 전송되지 않습니다. 마치면 저장해서 그 파일을 만든 이에게 전해 주세요.</translation>
    </message>
    <message>
      <source>This item cannot be reached: {thing}</source>
      <translation>닿을 수 없는 아이템: {thing}</translation>
    </message>
    <message>
      <source>This level</source>
      <translation>이 레벨</translation>
    </message>
    <message>
      <source>This level cannot be played yet: {why}</source>
      <translation>이 레벨은 아직 플레이할 수 없습니다: {why}</translation>
    </message>
    <message>
      <source>This level has no solution</source>
      <translation>이 레벨에는 풀이가 없습니다</translation>
    </message>
    <message>
      <source>This level has no solution, even from the start.</source>
      <translation>이 레벨은 처음부터 풀이가 없습니다.</translation>
    </message>
    <message>
      <source>This map cannot be read: {why}</source>
      <translation>이 맵을 읽을 수 없습니다: {why}</translation>
    </message>
    <message>
      <source>This map misses the edge of {map} by {gap} px, so they are not joined</source>
      <translation>이 맵은 {map}의 가장자리와 {gap}px 어긋나서 이어지지 않습니다</translation>
    </message>
    <message>
      <source>This may be a side view, so where a player gets is not checked. If it is, tick Side View for the floor, or set the option side_view=true; if not, top_down=true</source>
      <translation>옆에서 본 맵일 수 있어 플레이어가 갈 수 있는 곳을 검사하지 않았습니다. 그렇다면 층의 ‘옆에서 본 맵’을 켜거나 side_view=true 옵션을, 아니라면 top_down=true 옵션을 지정하세요</translation>
    </message>
    <message>
      <source>This one-way step</source>
      <translation>이 일방통행 칸</translation>
    </message>
    <message>
      <source>This picture cannot be used as a skin.</source>
      <translation>이 그림은 스킨으로 쓸 수 없습니다.</translation>
    </message>
    <message>
      <source>This picture cannot be used as a tileset.</source>
      <translation>이 그림은 타일셋으로 사용할 수 없습니다.</translation>
    </message>
    <message>
      <source>This picture cannot be used.</source>
      <translation>이 그림은 사용할 수 없습니다.</translation>
    </message>
    <message>
      <source>This sprite cannot be edited.</source>
      <translation>이 스프라이트는 편집할 수 없습니다.</translation>
    </message>
    <message>
      <source>This verdict is from the deeper search.</source>
      <translation>심층 탐색으로 얻은 판정입니다.</translation>
    </message>
    <message>
      <source>This world has no plates</source>
      <translation>이 세계에는 판이 없습니다</translation>
    </message>
    <message>
      <source>Tick all that blocks. Nobody can walk or see through the red cells.</source>
      <translation>길을 막는 것을 모두 선택하세요. 빨간 칸은 지나갈 수도, 너머를 볼 수도 없습니다.</translation>
    </message>
    <message>
      <source>Tidy corridors</source>
      <translation>복도 정돈</translation>
    </message>
    <message>
      <source>Tighten</source>
      <translation>군더더기 빼기</translation>
    </message>
    <message>
      <source>Tighter</source>
      <translation>군더더기 없이</translation>
    </message>
    <message>
      <source>Tile height</source>
      <translation>타일 높이</translation>
    </message>
    <message>
      <source>Tile id</source>
      <translation>타일 ID</translation>
    </message>
    <message>
      <source>Tile offset</source>
      <translation>타일 오프셋</translation>
    </message>
    <message>
      <source>Tile size</source>
      <translation>타일 크기</translation>
    </message>
    <message>
      <source>Tile width</source>
      <translation>타일 너비</translation>
    </message>
    <message>
      <source>Tile {tile}</source>
      <translation>타일 {tile}</translation>
    </message>
    <message>
      <source>Tiled and LDtk</source>
      <translation>Tiled 및 LDtk</translation>
    </message>
    <message>
      <source>Tiled isometric map</source>
      <translation>Tiled 아이소메트릭 맵</translation>
    </message>
    <message>
      <source>Tiled isometric map, as JSON</source>
      <translation>Tiled 아이소메트릭 맵(JSON)</translation>
    </message>
    <message>
      <source>Tiled map</source>
      <translation>Tiled 맵</translation>
    </message>
    <message>
      <source>Tiled map as JSON</source>
      <translation>Tiled 맵(JSON)</translation>
    </message>
    <message>
      <source>Tiled misplaces tiles of {width} × {height} pixels; choose an even scale</source>
      <translation>Tiled는 {width} × {height}픽셀 타일을 어긋나게 배치합니다. 짝수 배율을 선택하세요</translation>
    </message>
    <message>
      <source>Tiles</source>
      <translation>타일</translation>
    </message>
    <message>
      <source>Tiles a second</source>
      <translation>초당 타일 수</translation>
    </message>
    <message>
      <source>Tiles across; 18 to 1024 for a generator</source>
      <translation>가로 타일 수. 생성기를 쓰면 18~1024</translation>
    </message>
    <message>
      <source>Tiles along x</source>
      <translation>x 방향 타일 수</translation>
    </message>
    <message>
      <source>Tiles along y</source>
      <translation>y 방향 타일 수</translation>
    </message>
    <message>
      <source>Tiles as CSV</source>
      <translation>타일 CSV</translation>
    </message>
    <message>
      <source>Tiles as JSON</source>
      <translation>타일 JSON</translation>
    </message>
    <message>
      <source>Tiles at each height</source>
      <translation>높이별 타일 수</translation>
    </message>
    <message>
      <source>Tiles below this height are sea</source>
      <translation>이보다 낮은 타일은 바다가 됩니다</translation>
    </message>
    <message>
      <source>Tiles by their property {name}</source>
      <translation>{name} 속성에 따른 타일</translation>
    </message>
    <message>
      <source>Tiles down; 14 to 1024 for a generator</source>
      <translation>세로 타일 수. 생성기를 쓰면 14~1024</translation>
    </message>
    <message>
      <source>Tiles of the class {name}</source>
      <translation>{name} 클래스의 타일</translation>
    </message>
    <message>
      <source>Tiles of value nearer to this start than to a rival</source>
      <translation>경쟁자보다 이 시작 위치에 더 가까운, 가치 있는 타일</translation>
    </message>
    <message>
      <source>Tiles owned</source>
      <translation>소유한 타일</translation>
    </message>
    <message>
      <source>Tiles that have a collision shape</source>
      <translation>충돌 모양이 있는 타일</translation>
    </message>
    <message>
      <source>Tiles that have no footprint are drawn in the order of the layers</source>
      <translation>밑면이 없는 타일은 레이어 순서대로 그려집니다</translation>
    </message>
    <message>
      <source>Tileset</source>
      <translation>타일셋</translation>
    </message>
    <message>
      <source>Tilt</source>
      <translation>기울기</translation>
    </message>
    <message>
      <source>Time to win</source>
      <translation>푸는 데 걸린 시간</translation>
    </message>
    <message>
      <source>Timeline</source>
      <translation>타임라인</translation>
    </message>
    <message>
      <source>Tint each square by what a wall there would do to the level</source>
      <translation>벽을 놓았을 때의 영향에 따라 각 칸에 색을 입힙니다</translation>
    </message>
    <message>
      <source>Tint the squares onto which simulated players push a box and lose</source>
      <translation>가상 플레이어가 상자를 밀어 넣고 지는 칸을 색칠합니다</translation>
    </message>
    <message>
      <source>Tint what blocks the way</source>
      <translation>길을 막는 것에 색을 입힙니다</translation>
    </message>
    <message>
      <source>Tints its art</source>
      <translation>그림에 이 색을 입힙니다</translation>
    </message>
    <message>
      <source>Tints mark its {rooms}, and numbers the order in which this solution fills the goals. Arrows mark {forced} that every solution makes.</source>
      <translation>색은 {rooms}를, 숫자는 이 풀이가 목표를 채우는 순서를 나타냅니다. 화살표는 모든 풀이에 들어가는 {forced}입니다.</translation>
    </message>
    <message>
      <source>Title</source>
      <translation>제목</translation>
    </message>
    <message>
      <source>To another floor and back</source>
      <translation>다른 층으로 갔다가 돌아옴</translation>
    </message>
    <message>
      <source>To any place</source>
      <translation>아무 곳으로나</translation>
    </message>
    <message>
      <source>To keep that work, first choose Tiled and LDtk &gt; Take Changes from a Map.</source>
      <translation>그 작업을 살리려면 먼저 Tiled 및 LDtk &gt; 맵에서 변경 내용 가져오기를 선택하세요.</translation>
    </message>
    <message>
      <source>To push</source>
      <translation>끝 밀기</translation>
    </message>
    <message>
      <source>Together</source>
      <translation>한데 모아</translation>
    </message>
    <message>
      <source>Too dear</source>
      <translation>동전 부족</translation>
    </message>
    <message>
      <source>Took back a deadlock at move {move}</source>
      <translation>{move}번째 이동의 교착을 되돌림</translation>
    </message>
    <message>
      <source>Took {count} change from {name}</source>
      <translation>{name}에서 변경 {count}건을 가져왔습니다</translation>
    </message>
    <message>
      <source>Took {count} changes from {name}</source>
      <translation>{name}에서 변경 {count}건을 가져왔습니다</translation>
    </message>
    <message>
      <source>Toolbar</source>
      <translation>도구 모음</translation>
    </message>
    <message>
      <source>Tools</source>
      <translation>도구</translation>
    </message>
    <message>
      <source>Top and bottom</source>
      <translation>상하</translation>
    </message>
    <message>
      <source>Top down</source>
      <translation>위에서 본 맵</translation>
    </message>
    <message>
      <source>Torch</source>
      <translation>횃불</translation>
    </message>
    <message>
      <source>Torches</source>
      <translation>횃불</translation>
    </message>
    <message>
      <source>Torchlight</source>
      <translation>횃불 조명</translation>
    </message>
    <message>
      <source>Tower</source>
      <translation>탑</translation>
    </message>
    <message>
      <source>Toys</source>
      <translation>장난감</translation>
    </message>
    <message>
      <source>Toys in the Palette</source>
      <translation>팔레트에 장난감 표시</translation>
    </message>
    <message>
      <source>Trade</source>
      <translation>교역</translation>
    </message>
    <message>
      <source>Traditional Chinese (Big5)</source>
      <translation>중국어 번체(Big5)</translation>
    </message>
    <message>
      <source>Trap</source>
      <translation>함정</translation>
    </message>
    <message>
      <source>Treasure</source>
      <translation>보물</translation>
    </message>
    <message>
      <source>Tree</source>
      <translation>나무</translation>
    </message>
    <message>
      <source>Trees</source>
      <translation>나무</translation>
    </message>
    <message>
      <source>Trim</source>
      <translation>다듬기</translation>
    </message>
    <message>
      <source>Try an Example Theme…</source>
      <translation>예제 테마 써 보기…</translation>
    </message>
    <message>
      <source>Trying for a proof…</source>
      <translation>증명 시도 중…</translation>
    </message>
    <message>
      <source>Trying the shortest first</source>
      <translation>짧은 풀이부터 시도 중</translation>
    </message>
    <message>
      <source>Tufts</source>
      <translation>풀포기</translation>
    </message>
    <message>
      <source>Tundra</source>
      <translation>툰드라</translation>
    </message>
    <message>
      <source>Turn</source>
      <translation>회전</translation>
    </message>
    <message>
      <source>Turn Anticlockwise</source>
      <translation>반시계 방향으로 돌리기</translation>
    </message>
    <message>
      <source>Turn Clockwise</source>
      <translation>시계 방향으로 돌리기</translation>
    </message>
    <message>
      <source>Turn View Left</source>
      <translation>시점 왼쪽으로 회전</translation>
    </message>
    <message>
      <source>Turn View Right</source>
      <translation>시점 오른쪽으로 회전</translation>
    </message>
    <message>
      <source>Turn a newly opened planet slowly, until you turn or edit it</source>
      <translation>새로 연 행성을 직접 돌리거나 편집할 때까지 천천히 돌립니다</translation>
    </message>
    <message>
      <source>Turn at each corner</source>
      <translation>모퉁이마다 방향을 바꿉니다</translation>
    </message>
    <message>
      <source>Turn the selection, or the object being placed, by a quarter</source>
      <translation>선택한 개체나 놓으려는 개체를 90° 회전합니다</translation>
    </message>
    <message>
      <source>Turn the view a quarter anticlockwise</source>
      <translation>시점을 시계 반대 방향으로 90° 회전합니다</translation>
    </message>
    <message>
      <source>Turn the view a quarter clockwise</source>
      <translation>시점을 시계 방향으로 90° 회전합니다</translation>
    </message>
    <message>
      <source>Twist</source>
      <translation>비틀기</translation>
    </message>
    <message>
      <source>Two keys for one door</source>
      <translation>문 하나에 열쇠 둘</translation>
    </message>
    <message>
      <source>Two starts have the same tile or the same player</source>
      <translation>두 시작 위치의 타일이나 플레이어가 같습니다</translation>
    </message>
    <message>
      <source>Type</source>
      <translation>유형</translation>
    </message>
    <message>
      <source>Type a name for the selection</source>
      <translation>선택한 것의 이름을 입력합니다</translation>
    </message>
    <message>
      <source>Type a name, a type or an id</source>
      <translation>이름, 유형 또는 ID를 입력하세요</translation>
    </message>
    <message>
      <source>Type an id to fly to that tile</source>
      <translation>ID를 입력하여 해당 타일로 이동합니다</translation>
    </message>
    <message>
      <source>Type in the board</source>
      <translation>보드 텍스트 입력</translation>
    </message>
    <message>
      <source>Type the name of a command</source>
      <translation>명령 이름 입력</translation>
    </message>
    <message>
      <source>Types</source>
      <translation>유형</translation>
    </message>
    <message>
      <source>Types of thing, such as monster, chest, trap</source>
      <translation>사물의 유형(예: monster, chest, trap)</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>실행 취소</translation>
    </message>
    <message>
      <source>Undo Push</source>
      <translation>밀기 취소</translation>
    </message>
    <message>
      <source>Undo What Broke It</source>
      <translation>원인이 된 편집 취소</translation>
    </message>
    <message>
      <source>Undo the Deadlock</source>
      <translation>교착 이전으로</translation>
    </message>
    <message>
      <source>Unfair shares. {best} has land worth {most:g}, and {worst} has {least:g}</source>
      <translation>땅이 불공평하게 나뉘었습니다. 땅의 가치: {best} {most:g}, {worst} {least:g}</translation>
    </message>
    <message>
      <source>Unfair starts. {gap}</source>
      <translation>시작 위치가 불공평합니다. {gap}</translation>
    </message>
    <message>
      <source>Unfinished: {score}</source>
      <translation>미완성: {score}</translation>
    </message>
    <message>
      <source>Ungroup</source>
      <translation>그룹 해제</translation>
    </message>
    <message>
      <source>Unicode (UTF-8)</source>
      <translation>유니코드(UTF-8)</translation>
    </message>
    <message>
      <source>Universal VTT</source>
      <translation>Universal VTT 맵</translation>
    </message>
    <message>
      <source>Unless a start is marked, play starts at the first one that leads nowhere</source>
      <translation>시작을 표시하지 않으면 아무 데로도 이어지지 않는 첫 번째 것에서 플레이가 시작됩니다</translation>
    </message>
    <message>
      <source>Unlocked with key {number}, which is now used up.</source>
      <translation>열쇠 {number}(으)로 열었습니다. 열쇠는 사라졌습니다.</translation>
    </message>
    <message>
      <source>Unlocked with key {number}.</source>
      <translation>{number}번 열쇠로 열었습니다.</translation>
    </message>
    <message>
      <source>Unnamed</source>
      <translation>이름 없음</translation>
    </message>
    <message>
      <source>Unpin room</source>
      <translation>방 고정 해제</translation>
    </message>
    <message>
      <source>Unsolvable</source>
      <translation>풀 수 없음</translation>
    </message>
    <message>
      <source>Untitled</source>
      <translation>제목 없음</translation>
    </message>
    <message>
      <source>Up</source>
      <translation>위</translation>
    </message>
    <message>
      <source>Use It Here</source>
      <translation>여기에 사용</translation>
    </message>
    <message>
      <source>Use It on All Floors</source>
      <translation>모든 층에 쓰기</translation>
    </message>
    <message>
      <source>Use a Painted Template…</source>
      <translation>직접 칠한 템플릿 사용…</translation>
    </message>
    <message>
      <source>Use a Tileset…</source>
      <translation>타일셋 사용…</translation>
    </message>
    <message>
      <source>Use a picture in the common four-column format</source>
      <translation>공용 4열 형식의 그림을 사용합니다</translation>
    </message>
    <message>
      <source>Use the Built-in Tileset</source>
      <translation>기본 타일셋 사용</translation>
    </message>
    <message>
      <source>Use the projection for art of this tile size</source>
      <translation>이 타일 크기의 그림에 맞는 투영을 사용합니다</translation>
    </message>
    <message>
      <source>Use {name}</source>
      <translation>{name} 사용</translation>
    </message>
    <message>
      <source>Used up</source>
      <translation>일회용</translation>
    </message>
    <message>
      <source>Using a key on “{name}” can leave the goal out of reach ({via})</source>
      <translation>“{name}”에 열쇠를 쓰면 목표에 도달하지 못할 수 있습니다 ({via})</translation>
    </message>
    <message>
      <source>V − E + F is {value}, not 2</source>
      <translation>V − E + F 값이 2가 아니라 {value}입니다</translation>
    </message>
    <message>
      <source>Value</source>
      <translation>값</translation>
    </message>
    <message>
      <source>Value of the land owned</source>
      <translation>소유한 땅의 가치</translation>
    </message>
    <message>
      <source>Value within reach</source>
      <translation>도달 범위 안의 가치</translation>
    </message>
    <message>
      <source>Verdict</source>
      <translation>판정</translation>
    </message>
    <message>
      <source>Walk a figure through the scene</source>
      <translation>인물을 움직여 장면을 걸어 봅니다</translation>
    </message>
    <message>
      <source>Walk from the start to the goal, seeing only what a player would</source>
      <translation>플레이어에게 보이는 것만 보면서 시작에서 목표까지 걸어 봅니다</translation>
    </message>
    <message>
      <source>Walk through the doors, from the selected cell or else from the start</source>
      <translation>선택한 칸이나 시작 지점에서 문을 지나며 걸어 봅니다</translation>
    </message>
    <message>
      <source>Walk with the arrows, or hold the pointer down. Esc stops.</source>
      <translation>화살표 키나 포인터를 누른 채로 걷습니다. Esc로 멈춥니다.</translation>
    </message>
    <message>
      <source>Walk with the arrows. Enter takes a door, and Esc stops.</source>
      <translation>화살표 키로 걷습니다. Enter는 문을 지나고 Esc는 멈춥니다.</translation>
    </message>
    <message>
      <source>Walk with the arrows. Enter takes stairs, Esc stops.</source>
      <translation>화살표 키로 걷습니다. Enter로 계단을 타고 Esc로 멈춥니다.</translation>
    </message>
    <message>
      <source>Walkable</source>
      <translation>걸을 수 있음</translation>
    </message>
    <message>
      <source>Walking</source>
      <translation>걷기</translation>
    </message>
    <message>
      <source>Walking was not checked: {why}</source>
      <translation>걷기를 검사하지 못했습니다: {why}</translation>
    </message>
    <message>
      <source>Wall</source>
      <translation>벽</translation>
    </message>
    <message>
      <source>Walls</source>
      <translation>벽</translation>
    </message>
    <message>
      <source>Walls were not checked: say what blocks the way, with blocks</source>
      <translation>벽은 검사하지 않았습니다. blocks로 길을 막는 것을 지정하세요</translation>
    </message>
    <message>
      <source>Warehouse</source>
      <translation>창고</translation>
    </message>
    <message>
      <source>Warmest, °C</source>
      <translation>최고 기온, °C</translation>
    </message>
    <message>
      <source>Warmth</source>
      <translation>온난함</translation>
    </message>
    <message>
      <source>Watch It Being Built</source>
      <translation>생성 과정 보기</translation>
    </message>
    <message>
      <source>Watch a stored solution</source>
      <translation>저장된 풀이 보기</translation>
    </message>
    <message>
      <source>Watch another solution that has as few pushes</source>
      <translation>밀기 수가 같은 다른 풀이를 봅니다</translation>
    </message>
    <message>
      <source>Watch how simulated players most often lose the level</source>
      <translation>가상 플레이어가 가장 자주 지는 과정을 봅니다</translation>
    </message>
    <message>
      <source>Watch the best solution known</source>
      <translation>알려진 최선의 풀이를 재생합니다</translation>
    </message>
    <message>
      <source>Watch the selected solution, or take up the saved position</source>
      <translation>선택한 풀이를 재생하거나 저장된 국면에서 이어 합니다</translation>
    </message>
    <message>
      <source>Water</source>
      <translation>물</translation>
    </message>
    <message>
      <source>Water and ice lie below the sea level</source>
      <translation>물과 얼음은 해수면 아래에 놓입니다</translation>
    </message>
    <message>
      <source>Wavefront model</source>
      <translation>Wavefront 모델</translation>
    </message>
    <message>
      <source>Way to another place</source>
      <translation>다른 곳으로 가는 길</translation>
    </message>
    <message>
      <source>Web page that plays</source>
      <translation>플레이할 수 있는 웹 페이지</translation>
    </message>
    <message>
      <source>Web page that plays the levels</source>
      <translation>레벨을 플레이하는 웹 페이지</translation>
    </message>
    <message>
      <source>Weight</source>
      <translation>가중치</translation>
    </message>
    <message>
      <source>Welcome</source>
      <translation>시작</translation>
    </message>
    <message>
      <source>Welcome Page…</source>
      <translation>시작 페이지…</translation>
    </message>
    <message>
      <source>Well</source>
      <translation>우물</translation>
    </message>
    <message>
      <source>West</source>
      <translation>서쪽</translation>
    </message>
    <message>
      <source>Western European (Windows-1252)</source>
      <translation>서유럽어(Windows-1252)</translation>
    </message>
    <message>
      <source>Wetness</source>
      <translation>습윤함</translation>
    </message>
    <message>
      <source>Wettest, mm</source>
      <translation>최대 강수량, mm</translation>
    </message>
    <message>
      <source>What Blocks the Way</source>
      <translation>길을 막는 것</translation>
    </message>
    <message>
      <source>What Blocks the Way…</source>
      <translation>길을 막는 것…</translation>
    </message>
    <message>
      <source>What a Wall Would Do</source>
      <translation>벽을 놓으면</translation>
    </message>
    <message>
      <source>What a player gets each turn; at 0, about enough for the land to run out</source>
      <translation>차례마다 받는 동전. 0이면 땅이 거의 다 채워질 만큼 받습니다</translation>
    </message>
    <message>
      <source>What a player meets along the route</source>
      <translation>플레이어가 경로에서 만나는 것</translation>
    </message>
    <message>
      <source>What a river adds to its value</source>
      <translation>강이 더해 주는 가치</translation>
    </message>
    <message>
      <source>What a tile gives. Analysis compares the starts, and the exports carry it</source>
      <translation>타일이 주는 양. 분석에서 시작 위치끼리 비교하며 내보내기에도 들어갑니다</translation>
    </message>
    <message>
      <source>What a tile of it is worth to a player</source>
      <translation>이 바이옴의 타일 하나가 플레이어에게 주는 가치</translation>
    </message>
    <message>
      <source>What blocks the way</source>
      <translation>길을 막는 것</translation>
    </message>
    <message>
      <source>What blocks the way was guessed: {what}. The option blocking sets it</source>
      <translation>길을 막는 것을 추측했습니다: {what}. blocking 옵션으로 정할 수 있습니다</translation>
    </message>
    <message>
      <source>What else a tile needs to suit it</source>
      <translation>타일이 갖춰야 할 그 밖의 조건</translation>
    </message>
    <message>
      <source>What fills the box. A slope's foot is at its front</source>
      <translation>상자를 채우는 모양입니다. 비탈은 앞쪽이 낮습니다</translation>
    </message>
    <message>
      <source>What is analysed</source>
      <translation>분석 대상</translation>
    </message>
    <message>
      <source>What is off the ground darkens the ground straight below it</source>
      <translation>지면에서 떨어진 개체가 바로 아래 지면에 그림자를 드리웁니다</translation>
    </message>
    <message>
      <source>What it adds to the value of its tile</source>
      <translation>타일의 가치에 더해지는 값</translation>
    </message>
    <message>
      <source>What it does</source>
      <translation>설명</translation>
    </message>
    <message>
      <source>What it does in play</source>
      <translation>플레이에서 하는 일</translation>
    </message>
    <message>
      <source>What real testers did on this very board. The estimate is the solver’s difficulty, and the median is the time that half of the wins stayed under.</source>
      <translation>실제 테스터가 바로 이 판에서 한 결과입니다. 추정치는 솔버의 난이도이고, 중앙값은 성공한 시도의 절반이 그 안에 끝난 시간입니다.</translation>
    </message>
    <message>
      <source>What stands on this tile</source>
      <translation>이 타일에 있는 것</translation>
    </message>
    <message>
      <source>What the players cannot reach without finding a secret is left out. Turn the players' version off (players=false) to have it all, behind walls.</source>
      <translation>플레이어가 비밀을 찾지 않고는 갈 수 없는 곳은 뺍니다. 벽 뒤까지 모두 담으려면 플레이어용을 끄세요(players=false).</translation>
    </message>
    <message>
      <source>What the room is for</source>
      <translation>이 방의 쓰임새</translation>
    </message>
    <message>
      <source>What the tiles show</source>
      <translation>타일로 그릴 대상</translation>
    </message>
    <message>
      <source>What the tiles' colours show</source>
      <translation>타일 색으로 나타낼 정보</translation>
    </message>
    <message>
      <source>What these moves are called</source>
      <translation>이 수순의 이름</translation>
    </message>
    <message>
      <source>What would you like to do?</source>
      <translation>무엇을 하시겠습니까?</translation>
    </message>
    <message>
      <source>What you change here is set for all {count} sprites.</source>
      <translation>여기서 바꾼 값은 스프라이트 {count}개 모두에 적용됩니다.</translation>
    </message>
    <message>
      <source>What you choose opens in a new tab.</source>
      <translation>고른 것은 새 탭에서 열립니다.</translation>
    </message>
    <message>
      <source>Where</source>
      <translation>위치</translation>
    </message>
    <message>
      <source>Where a new one takes the player</source>
      <translation>새로 놓은 것이 플레이어를 데려가는 곳</translation>
    </message>
    <message>
      <source>Where a player gets is not checked in a side view</source>
      <translation>옆에서 본 맵에서는 플레이어가 갈 수 있는 곳을 검사하지 않습니다</translation>
    </message>
    <message>
      <source>Where each row looks on screen, such as S W E N or SE SW NW NE</source>
      <translation>각 행이 화면에서 보는 방향. 예: S W E N 또는 SE SW NW NE</translation>
    </message>
    <message>
      <source>Where the key goes. Notes that do not fit beside the map follow it</source>
      <translation>방 설명을 넣을 곳. 맵 옆에 들어가지 않으면 다음 쪽에 싣습니다</translation>
    </message>
    <message>
      <source>Where the layer {name} has no tile</source>
      <translation>{name} 레이어에 타일이 없는 곳</translation>
    </message>
    <message>
      <source>Where the palette lists it</source>
      <translation>팔레트에서 속할 그룹</translation>
    </message>
    <message>
      <source>Where the player comes out. Without one, a pit drops to the floor below</source>
      <translation>플레이어가 나오는 곳입니다. 없으면 구덩이는 아래층으로 떨어집니다</translation>
    </message>
    <message>
      <source>Where {name} is painted, it will be erased.</source>
      <translation>{name}을(를) 칠한 곳은 지워집니다.</translation>
    </message>
    <message>
      <source>Whether different pushes solve it as quickly. The same pushes in another order count as one solution.</source>
      <translation>다른 밀기로도 똑같이 빨리 풀 수 있는지 알려 줍니다. 순서만 다른 것은 같은 풀이로 칩니다.</translation>
    </message>
    <message>
      <source>Whether the goals form one group, or none touches another</source>
      <translation>목표를 한데 모을지, 서로 닿지 않게 할지</translation>
    </message>
    <message>
      <source>Whether the players' maps show it. A door that they do not see is a secret door</source>
      <translation>플레이어용 지도에 보이는지 여부. 보이지 않는 문은 비밀 문입니다</translation>
    </message>
    <message>
      <source>Which floor, counted from 1 at the top</source>
      <translation>맨 위를 1로 센 층 번호</translation>
    </message>
    <message>
      <source>Which floor, counted from 1 at the top; 0 writes them all</source>
      <translation>맨 위를 1로 센 층 번호. 0은 모든 층입니다</translation>
    </message>
    <message>
      <source>Which levels to take</source>
      <translation>포함할 레벨</translation>
    </message>
    <message>
      <source>Which of the files inside it to open</source>
      <translation>안에 든 파일 가운데 열 파일</translation>
    </message>
    <message>
      <source>Which room holds the chest</source>
      <translation>보물 상자를 놓을 방</translation>
    </message>
    <message>
      <source>While a search runs, draw the furthest that it has got</source>
      <translation>탐색하는 동안 가장 많이 진행된 국면을 그립니다</translation>
    </message>
    <message>
      <source>While you play, only moves can be pasted</source>
      <translation>플레이 중에는 수순만 붙여 넣을 수 있습니다</translation>
    </message>
    <message>
      <source>White's height</source>
      <translation>흰색의 높이</translation>
    </message>
    <message>
      <source>Who made the collection</source>
      <translation>모음집을 만든 사람</translation>
    </message>
    <message>
      <source>Who plays for {player}</source>
      <translation>{player} 자리에서 플레이할 쪽</translation>
    </message>
    <message>
      <source>Who starts here</source>
      <translation>여기에서 시작하는 플레이어</translation>
    </message>
    <message>
      <source>Whoever carries it can cross the terrains that name this item</source>
      <translation>이것을 가진 사람은 이 아이템이 지정된 지형을 건널 수 있습니다</translation>
    </message>
    <message>
      <source>Whole Pack</source>
      <translation>모음 전체</translation>
    </message>
    <message>
      <source>Whole number</source>
      <translation>정수</translation>
    </message>
    <message>
      <source>Whole picture</source>
      <translation>그림 전체</translation>
    </message>
    <message>
      <source>Whole tiles</source>
      <translation>1타일 단위</translation>
    </message>
    <message>
      <source>Why is this as it should be?</source>
      <translation>이대로 두어도 되는 이유는 무엇인가요?</translation>
    </message>
    <message>
      <source>Width</source>
      <translation>너비</translation>
    </message>
    <message>
      <source>Wind</source>
      <translation>바람</translation>
    </message>
    <message>
      <source>Winding %</source>
      <translation>굽이 %</translation>
    </message>
    <message>
      <source>Wins</source>
      <translation>승률</translation>
    </message>
    <message>
      <source>Wins in {games} games between bots, with the range that holds the true share 19 times in 20. The dotted line is an even share. The map shows who usually ends up with each tile: choose Likely owner under the planet to see it large.</source>
      <translation>봇끼리 둔 {games}판의 승률과, 20번 중 19번 참값이 들어가는 범위입니다. 점선은 고른 몫입니다. 지도는 각 타일을 주로 누가 차지하는지 보여 줍니다. 행성 아래의 목록에서 고르면 크게 볼 수 있습니다.</translation>
    </message>
    <message>
      <source>Wishes</source>
      <translation>희망 사항</translation>
    </message>
    <message>
      <source>With a river</source>
      <translation>강이 있을 때</translation>
    </message>
    <message>
      <source>Within reach of the start</source>
      <translation>시작 위치의 도달 범위 안</translation>
    </message>
    <message>
      <source>Without the bypass</source>
      <translation>우회 없음</translation>
    </message>
    <message>
      <source>Won</source>
      <translation>성공</translation>
    </message>
    <message>
      <source>Work out the height and the anchor</source>
      <translation>높이와 기준점을 자동으로 구합니다</translation>
    </message>
    <message>
      <source>Working back from the goals</source>
      <translation>목표에서 거꾸로 탐색 중</translation>
    </message>
    <message>
      <source>Working from both ends</source>
      <translation>양쪽 끝에서 탐색 중</translation>
    </message>
    <message>
      <source>World</source>
      <translation>세계</translation>
    </message>
    <message>
      <source>World picture</source>
      <translation>월드 그림</translation>
    </message>
    <message>
      <source>Worth</source>
      <translation>가치</translation>
    </message>
    <message>
      <source>Wrap in Walls</source>
      <translation>벽 두르기</translation>
    </message>
    <message>
      <source>Wrap in walls</source>
      <translation>벽 두르기</translation>
    </message>
    <message>
      <source>Write a few words anywhere on the map, in rock too</source>
      <translation>암반을 포함해 맵 어디에나 짧은 글을 씁니다</translation>
    </message>
    <message>
      <source>Write a map for Tiled or LDtk, whose changes can be taken back</source>
      <translation>Tiled나 LDtk용 맵을 씁니다. 거기서 바꾼 내용은 다시 가져올 수 있습니다</translation>
    </message>
    <message>
      <source>Write it as a file that other dungeons can open</source>
      <translation>다른 던전에서 열 수 있는 파일로 씁니다</translation>
    </message>
    <message>
      <source>Write one .zip with the level, its art and, if you choose an engine, a small game</source>
      <translation>레벨과 그림을 .zip 하나에 담습니다. 엔진을 고르면 작은 게임도 넣습니다</translation>
    </message>
    <message>
      <source>Write the document for another program</source>
      <translation>다른 프로그램에서 쓸 수 있게 문서를 내보냅니다</translation>
    </message>
    <message>
      <source>Write the levels that you have solved, with your best solutions, to a file</source>
      <translation>푼 레벨과 내 최선 풀이를 파일에 씁니다</translation>
    </message>
    <message>
      <source>Write the names, the starts and any arrows</source>
      <translation>이름, 시작 지점, 화살표를 표시합니다</translation>
    </message>
    <message>
      <source>Write the plan and the wishes to a file</source>
      <translation>구상도와 희망 사항을 파일에 씁니다</translation>
    </message>
    <message>
      <source>Write the sprites and their boxes to a file that other scenes can share</source>
      <translation>스프라이트와 상자를 다른 장면과 함께 쓸 수 있는 파일로 저장합니다</translation>
    </message>
    <message>
      <source>Write the tileset as a PNG to paint over; the map follows it as you save</source>
      <translation>덧그릴 수 있도록 타일셋을 PNG로 내보냅니다. 그 파일을 저장할 때마다 맵에 반영됩니다</translation>
    </message>
    <message>
      <source>Write these under each level of a sheet</source>
      <translation>시트의 각 레벨 아래에 적습니다</translation>
    </message>
    <message>
      <source>XML cannot hold control characters, which are left out.</source>
      <translation>XML에는 제어 문자를 담을 수 없어 제외됩니다.</translation>
    </message>
    <message>
      <source>XML entities are not allowed</source>
      <translation>XML 엔티티는 허용되지 않습니다</translation>
    </message>
    <message>
      <source>XSB Text</source>
      <translation>XSB 텍스트</translation>
    </message>
    <message>
      <source>Yes</source>
      <translation>예</translation>
    </message>
    <message>
      <source>Yields</source>
      <translation>산출량</translation>
    </message>
    <message>
      <source>You can carry on. The details are in {path}</source>
      <translation>작업은 계속할 수 있습니다. 자세한 내용: {path}</translation>
    </message>
    <message>
      <source>You fall, and land in {where}.</source>
      <translation>떨어져서 {where}에 닿았습니다.</translation>
    </message>
    <message>
      <source>You found a secret door.</source>
      <translation>비밀 문을 찾았습니다.</translation>
    </message>
    <message>
      <source>You have a property named {name}, so ours is written as {other}</source>
      <translation>{name} 속성이 이미 있어서 프로그램의 속성은 {other}(으)로 기록됩니다</translation>
    </message>
    <message>
      <source>You have no solutions to add for these levels</source>
      <translation>이 레벨들에 더할 내 풀이가 없습니다</translation>
    </message>
    <message>
      <source>You have reached the goal</source>
      <translation>목표에 도달했습니다</translation>
    </message>
    <message>
      <source>You have the key “{key}”</source>
      <translation>열쇠 “{key}”을(를) 얻었습니다</translation>
    </message>
    <message>
      <source>You have unsaved changes here. If you reload, Undo brings them back.</source>
      <translation>저장하지 않은 변경 내용이 있습니다. 다시 불러와도 실행 취소로 되살릴 수 있습니다.</translation>
    </message>
    <message>
      <source>You picked up: {thing}</source>
      <translation>주웠습니다: {thing}</translation>
    </message>
    <message>
      <source>You pull lever {number}. Its gates open.</source>
      <translation>레버 {number}을(를) 당겼습니다. 창살문이 열립니다.</translation>
    </message>
    <message>
      <source>You pull one of {count} levers.</source>
      <translation>레버 {count}개 중 하나를 당겼습니다.</translation>
    </message>
    <message>
      <source>You reached the goal. Steps taken: {count}</source>
      <translation>목표에 닿았습니다. 걸음 수: {count}</translation>
    </message>
    <message>
      <source>Your Library</source>
      <translation>내 라이브러리</translation>
    </message>
    <message>
      <source>Your Library…</source>
      <translation>내 라이브러리…</translation>
    </message>
    <message>
      <source>Your Own Type</source>
      <translation>사용자 유형</translation>
    </message>
    <message>
      <source>Your Own Types</source>
      <translation>사용자 유형</translation>
    </message>
    <message>
      <source>Your best: {score}</source>
      <translation>최고 기록: {score}</translation>
    </message>
    <message>
      <source>Your games, saved positions and best solutions of this level appear here.</source>
      <translation>이 레벨의 내 게임, 저장한 국면, 최선의 풀이가 여기에 나타납니다.</translation>
    </message>
    <message>
      <source>Your name, if you like</source>
      <translation>이름 (선택)</translation>
    </message>
    <message>
      <source>Your own Tiled or LDtk maps, checked as a whole</source>
      <translation>직접 만든 Tiled·LDtk 맵을 통째로 검사합니다</translation>
    </message>
    <message>
      <source>Your picture {name} is over {side} pixels a side, which some engines shrink</source>
      <translation>그림 {name}의 한 변이 {side}픽셀을 넘어 일부 엔진에서 축소됩니다</translation>
    </message>
    <message>
      <source>Zone</source>
      <translation>구역</translation>
    </message>
    <message>
      <source>Zoom</source>
      <translation>확대/축소</translation>
    </message>
    <message>
      <source>Zoom In</source>
      <translation>확대</translation>
    </message>
    <message>
      <source>Zoom Out</source>
      <translation>축소</translation>
    </message>
    <message>
      <source>Zoom in or out</source>
      <translation>확대 또는 축소</translation>
    </message>
    <message>
      <source>a 3D model</source>
      <translation>3D 모델</translation>
    </message>
    <message>
      <source>a GeoJSON map</source>
      <translation>GeoJSON 지도</translation>
    </message>
    <message>
      <source>a Tiled map of a sort that is not supported</source>
      <translation>지원하지 않는 종류의 Tiled 지도</translation>
    </message>
    <message>
      <source>a block of {width}×{height} tiles does not fit there</source>
      <translation>{width}×{height} 타일 블록이 그 자리에 들어가지 않습니다</translation>
    </message>
    <message>
      <source>a colour as #rrggbb</source>
      <translation>#rrggbb 형식의 색</translation>
    </message>
    <message>
      <source>a document for reading or printing</source>
      <translation>읽거나 인쇄하는 문서</translation>
    </message>
    <message>
      <source>a dungeon needs at least one floor</source>
      <translation>던전에는 층이 하나 이상 있어야 합니다</translation>
    </message>
    <message>
      <source>a floor that follows the plan has no areas; change the plan</source>
      <translation>구상도를 따르는 층에는 영역이 없습니다. 구상도를 고치세요</translation>
    </message>
    <message>
      <source>a floor that has art from Tiled or LDtk cannot be laid out anew</source>
      <translation>Tiled나 LDtk의 그림이 있는 층은 새로 배치할 수 없습니다</translation>
    </message>
    <message>
      <source>a game is made of your own maps; `workbench init` drafts its rules</source>
      <translation>게임은 직접 만든 맵으로 이루어집니다. `workbench init`이 규칙의 초안을 만듭니다</translation>
    </message>
    <message>
      <source>a game needs a start; tick Start on a thing</source>
      <translation>게임에는 시작 지점이 필요합니다. 사물 하나에서 시작을 체크하세요</translation>
    </message>
    <message>
      <source>a group of fields in braces</source>
      <translation>중괄호로 묶은 필드</translation>
    </message>
    <message>
      <source>a level needs one player, and as many boxes as goals</source>
      <translation>레벨에는 플레이어 하나와, 목표와 같은 수의 상자가 있어야 합니다</translation>
    </message>
    <message>
      <source>a link must lead to another thing</source>
      <translation>연결 통로는 다른 사물로 이어져야 합니다</translation>
    </message>
    <message>
      <source>a link needs map and a place, or ref</source>
      <translation>link에는 map과 지점, 또는 ref가 필요합니다</translation>
    </message>
    <message>
      <source>a list</source>
      <translation>목록</translation>
    </message>
    <message>
      <source>a map cannot be both side_view and top_down</source>
      <translation>맵은 side_view이면서 top_down일 수 없습니다</translation>
    </message>
    <message>
      <source>a map for a virtual tabletop</source>
      <translation>가상 테이블톱용 지도</translation>
    </message>
    <message>
      <source>a number</source>
      <translation>숫자</translation>
    </message>
    <message>
      <source>a number from {low} to {high}</source>
      <translation>{low} 이상 {high} 이하의 수</translation>
    </message>
    <message>
      <source>a number is too large or not finite</source>
      <translation>너무 크거나 유한하지 않은 숫자가 있습니다</translation>
    </message>
    <message>
      <source>a pattern in quotes, or a list of them, is expected here</source>
      <translation>여기에는 따옴표로 묶은 패턴이나 그 목록이 와야 합니다</translation>
    </message>
    <message>
      <source>a pattern is not valid ({why})</source>
      <translation>패턴이 올바르지 않습니다 ({why})</translation>
    </message>
    <message>
      <source>a pattern may have {most} stars and captures, and {row} of them in a row</source>
      <translation>패턴에는 별표와 캡처를 {most}개까지, 연달아서는 {row}개까지 쓸 수 있습니다</translation>
    </message>
    <message>
      <source>a picture</source>
      <translation>그림</translation>
    </message>
    <message>
      <source>a plan needs at least one [[room]]</source>
      <translation>구상도에는 [[room]]이 하나 이상 있어야 합니다</translation>
    </message>
    <message>
      <source>a point must lie on the sphere of radius 1</source>
      <translation>점은 반지름이 1인 구 위에 있어야 합니다</translation>
    </message>
    <message>
      <source>a projection's lengths must be above 0, not {lengths}</source>
      <translation>투영의 길이는 0보다 커야 합니다(현재 값: {lengths})</translation>
    </message>
    <message>
      <source>a prop is 1 to {most} tiles a side</source>
      <translation>소품의 한 변은 1~{most}타일입니다</translation>
    </message>
    <message>
      <source>a prop's side in tiles</source>
      <translation>소품 한 변의 타일 수</translation>
    </message>
    <message>
      <source>a room needs at least one tile</source>
      <translation>방에는 타일이 하나 이상 있어야 합니다</translation>
    </message>
    <message>
      <source>a row needs an id, or both its degrees</source>
      <translation>행에는 ID가 있거나 위도와 경도가 모두 있어야 합니다</translation>
    </message>
    <message>
      <source>a row's id is from {low} to {high}</source>
      <translation>행의 ID는 {low}부터 {high}까지입니다</translation>
    </message>
    <message>
      <source>a screenshot's name must end in .png</source>
      <translation>스크린샷 이름은 .png로 끝나야 합니다</translation>
    </message>
    <message>
      <source>a script</source>
      <translation>스크립트</translation>
    </message>
    <message>
      <source>a size is negative</source>
      <translation>크기가 음수입니다</translation>
    </message>
    <message>
      <source>a skin has 4, 6 or 7 columns and at least 4 rows of square pictures, which {width}×{height} pixels cannot hold</source>
      <translation>스킨은 정사각형 그림이 4, 6 또는 7열, 4행 이상이어야 하는데 {width}×{height} 픽셀에는 담을 수 없습니다</translation>
    </message>
    <message>
      <source>a table</source>
      <translation>표</translation>
    </message>
    <message>
      <source>a table in braces is expected here</source>
      <translation>여기에는 중괄호로 묶은 테이블이 와야 합니다</translation>
    </message>
    <message>
      <source>a template needs a name</source>
      <translation>템플릿에는 이름이 있어야 합니다</translation>
    </message>
    <message>
      <source>a theme is learned from maps of Tiled or LDtk, seen from above</source>
      <translation>테마는 위에서 본 Tiled나 LDtk 맵에서 배웁니다</translation>
    </message>
    <message>
      <source>a theme needs a name</source>
      <translation>테마에는 이름이 필요합니다</translation>
    </message>
    <message>
      <source>a theme's file must end in {suffix}</source>
      <translation>테마 파일의 이름은 {suffix}(으)로 끝나야 합니다</translation>
    </message>
    <message>
      <source>a theme's first grounds must be rock and floor</source>
      <translation>테마의 첫 두 지면은 rock과 floor여야 합니다</translation>
    </message>
    <message>
      <source>a tile is not a whole number</source>
      <translation>타일 번호가 정수가 아닙니다</translation>
    </message>
    <message>
      <source>a tileset is {columns} tiles across and {rows} down, each {least} to {most} pixels square, but this picture is {width}×{height}</source>
      <translation>타일셋은 가로 {columns}개, 세로 {rows}개의 정사각형 타일(한 변 {least}~{most}픽셀)이어야 하지만 이 그림은 {width}×{height}입니다</translation>
    </message>
    <message>
      <source>a tileset or a template of Tiled</source>
      <translation>Tiled의 타일셋 또는 템플릿</translation>
    </message>
    <message>
      <source>a value of this sort cannot stand here</source>
      <translation>이런 종류의 값은 여기에 올 수 없습니다</translation>
    </message>
    <message>
      <source>a way must join two different rooms</source>
      <translation>길은 서로 다른 두 방을 이어야 합니다</translation>
    </message>
    <message>
      <source>a whole number</source>
      <translation>정수</translation>
    </message>
    <message>
      <source>a whole number from {low} to {high}</source>
      <translation>{low} 이상 {high} 이하의 정수</translation>
    </message>
    <message>
      <source>a worker process cannot be started ({why})</source>
      <translation>작업 프로세스를 시작할 수 없습니다({why})</translation>
    </message>
    <message>
      <source>a {name} document cannot be written with this extension; use one of {choices}</source>
      <translation>{name} 문서는 이 확장자로 저장할 수 없습니다. {choices} 중 하나를 사용하세요</translation>
    </message>
    <message>
      <source>a {name} document has no map to merge</source>
      <translation>{name} 문서에는 병합할 맵이 없습니다</translation>
    </message>
    <message>
      <source>a {width}×{height} map cannot be cut into two rooms: cell_width must be at most {across}, or cell_height at most {down}</source>
      <translation>{width}×{height} 맵을 방 두 개로 나눌 수 없습니다. cell_width가 {across} 이하이거나 cell_height가 {down} 이하여야 합니다</translation>
    </message>
    <message>
      <source>an archive inside an archive has to be unpacked first</source>
      <translation>압축 파일 안의 압축 파일은 먼저 풀어야 합니다</translation>
    </message>
    <message>
      <source>an archive that has to be unpacked first</source>
      <translation>먼저 풀어야 하는 압축 파일</translation>
    </message>
    <message>
      <source>an empty line follows each row; remove those, or copy the text and paste it</source>
      <translation>행마다 뒤에 빈 줄이 있습니다. 빈 줄을 지우거나 텍스트를 복사해서 붙여 넣으세요</translation>
    </message>
    <message>
      <source>an export never overwrites its source; choose another name</source>
      <translation>내보내기는 원본을 덮어쓰지 않습니다. 다른 이름을 고르세요</translation>
    </message>
    <message>
      <source>and {count} more</source>
      <translation>외 {count}개</translation>
    </message>
    <message>
      <source>another program has locked the file</source>
      <translation>다른 프로그램이 파일을 잠갔습니다</translation>
    </message>
    <message>
      <source>any tileset</source>
      <translation>어느 타일셋</translation>
    </message>
    <message>
      <source>auto-layer rules come from one project of LDtk</source>
      <translation>자동 레이어 규칙은 LDtk 프로젝트 하나에서 가져옵니다</translation>
    </message>
    <message>
      <source>balancing needs two players or more</source>
      <translation>균형을 맞추려면 플레이어가 둘 이상이어야 합니다</translation>
    </message>
    <message>
      <source>box {row}, {box}</source>
      <translation>경계 상자 {row}, {box}</translation>
    </message>
    <message>
      <source>boxes must be rows of six numbers: x, y, z, w, d, h</source>
      <translation>경계 상자는 숫자 여섯 개(x, y, z, w, d, h)로 된 행이어야 합니다</translation>
    </message>
    <message>
      <source>boxes must have the shape (n, 6), not {shape}</source>
      <translation>경계 상자 배열의 형태는 (n, 6)이어야 합니다(현재 형태: {shape})</translation>
    </message>
    <message>
      <source>cells must be pairs (x, y), not {value}</source>
      <translation>칸은 (x, y) 쌍이어야 하며, {value}은(는) 안 됩니다</translation>
    </message>
    <message>
      <source>choose a folder that is new or empty</source>
      <translation>새 폴더나 빈 폴더를 고르세요</translation>
    </message>
    <message>
      <source>data in base64</source>
      <translation>base64 데이터</translation>
    </message>
    <message>
      <source>each leg of a corridor must run along a row or a column</source>
      <translation>복도의 각 구간은 가로나 세로 방향이어야 합니다</translation>
    </message>
    <message>
      <source>edge must hold {what}</source>
      <translation>edge에는 {what}이(가) 들어가야 합니다</translation>
    </message>
    <message>
      <source>every row needs a name</source>
      <translation>모든 행에 이름이 필요합니다</translation>
    </message>
    <message>
      <source>every start is pinned, so there is none to move</source>
      <translation>모든 시작 위치가 고정되어 있어 옮길 것이 없습니다</translation>
    </message>
    <message>
      <source>expected levels such as 1-10,15, not {text}</source>
      <translation>레벨은 1-10,15 같은 형식이어야 합니다({text} 불가)</translation>
    </message>
    <message>
      <source>field</source>
      <translation>필드</translation>
    </message>
    <message>
      <source>field {path}</source>
      <translation>{path} 필드</translation>
    </message>
    <message>
      <source>floor {floor} is secret, so it has no players' version</source>
      <translation>{floor}층은 비밀이므로 플레이어용이 없습니다</translation>
    </message>
    <message>
      <source>give --goal, --target or both</source>
      <translation>--goal이나 --target 중 하나 이상을 지정하세요</translation>
    </message>
    <message>
      <source>give up to eight of {choices}</source>
      <translation>{choices} 중에서 여덟 개까지 입력하세요</translation>
    </message>
    <message>
      <source>give {one} or {other}, not both</source>
      <translation>{one}와(과) {other} 중 하나만 지정하세요</translation>
    </message>
    <message>
      <source>glTF model</source>
      <translation>glTF 모델</translation>
    </message>
    <message>
      <source>it has no rows, or no column that can be imported</source>
      <translation>행이 없거나 가져올 수 있는 열이 없습니다</translation>
    </message>
    <message>
      <source>it has no stored solution; store one first, as “workbench solve -o” does</source>
      <translation>저장된 풀이가 없습니다. “workbench solve -o” 등으로 먼저 저장하세요</translation>
    </message>
    <message>
      <source>it has {count:,} entries, and the limit is {limit:,}</source>
      <translation>항목이 {count:,}개인데 한도는 {limit:,}개입니다</translation>
    </message>
    <message>
      <source>it holds no pack {name}; it has: {names}</source>
      <translation>{name} 모음이 없습니다. 들어 있는 모음: {names}</translation>
    </message>
    <message>
      <source>it is ambiguous whether a title belongs to the board above it or to the one below. If the titles are one level out, make this the file's first line: {line}</source>
      <translation>제목이 위쪽 판의 것인지 아래쪽 판의 것인지 분명하지 않습니다. 제목이 한 레벨씩 밀려 있으면 파일 첫 줄에 다음을 넣으세요: {line}</translation>
    </message>
    <message>
      <source>it is locked with a password; unpack it first</source>
      <translation>암호가 걸려 있습니다. 먼저 압축을 푸세요</translation>
    </message>
    <message>
      <source>it is longer than the limit of {limit:,} characters</source>
      <translation>한도인 {limit:,}자보다 깁니다</translation>
    </message>
    <message>
      <source>it was not replaced, since no backup could be kept ({why})</source>
      <translation>백업을 남길 수 없어 바꾸지 않았습니다({why})</translation>
    </message>
    <message>
      <source>its cells are {own} pixels, and the first sample's {other}</source>
      <translation>칸 크기가 {own}픽셀인데 첫 견본은 {other}픽셀입니다</translation>
    </message>
    <message>
      <source>its compression is not supported; unpack it first</source>
      <translation>지원하지 않는 압축 방식입니다. 먼저 압축을 푸세요</translation>
    </message>
    <message>
      <source>its fields are not valid</source>
      <translation>필드가 올바르지 않습니다</translation>
    </message>
    <message>
      <source>its tiles do not fill {width}×{height} cells</source>
      <translation>타일 수가 {width}×{height}칸과 맞지 않습니다</translation>
    </message>
    <message>
      <source>its tileset {name} is missing</source>
      <translation>타일셋 {name}이(가) 없습니다</translation>
    </message>
    <message>
      <source>keys and levers need a lock number, and only they and locks have one</source>
      <translation>열쇠와 레버에는 자물쇠 번호가 필요하며, 이들과 자물쇠만 번호를 가집니다</translation>
    </message>
    <message>
      <source>keys are numbers from 1 to {last}</source>
      <translation>열쇠는 1부터 {last}까지의 번호입니다</translation>
    </message>
    <message>
      <source>layer {name}</source>
      <translation>레이어 {name}</translation>
    </message>
    <message>
      <source>left out: {why}</source>
      <translation>제외됨: {why}</translation>
    </message>
    <message>
      <source>level {name}</source>
      <translation>레벨 {name}</translation>
    </message>
    <message>
      <source>level {number}</source>
      <translation>레벨 {number}</translation>
    </message>
    <message>
      <source>level {number}: {why}</source>
      <translation>레벨 {number}: {why}</translation>
    </message>
    <message>
      <source>line {line}</source>
      <translation>{line}행</translation>
    </message>
    <message>
      <source>line {line}, column {column}</source>
      <translation>{line}행 {column}열</translation>
    </message>
    <message>
      <source>made it unsolvable</source>
      <translation>풀 수 없게 된 원인</translation>
    </message>
    <message>
      <source>move {move} is illegal</source>
      <translation>{move}번째 이동이 규칙에 어긋납니다</translation>
    </message>
    <message>
      <source>no Sokoban board was found: a board is three or more rows, such as #@$.#, that start and end with a wall</source>
      <translation>소코반 보드를 찾지 못했습니다. 보드는 #@$.#처럼 벽으로 시작하고 끝나는 행 세 개 이상으로 이루어집니다</translation>
    </message>
    <message>
      <source>no box can be pulled off its goal</source>
      <translation>목표에서 당겨 낼 수 있는 상자가 없습니다</translation>
    </message>
    <message>
      <source>no change of up to three squares was found</source>
      <translation>세 칸 이내의 변경을 찾지 못했습니다</translation>
    </message>
    <message>
      <source>no door has a reference in this field</source>
      <translation>이 필드에 참조가 있는 문이 없습니다</translation>
    </message>
    <message>
      <source>no door is known</source>
      <translation>알려진 문 없음</translation>
    </message>
    <message>
      <source>no entry calls for this table in braces, and it is none of: {names}</source>
      <translation>이 표를 중괄호로 부르는 항목이 없고, 다음 중 하나도 아닙니다: {names}</translation>
    </message>
    <message>
      <source>no file inside it holds a Sokoban board</source>
      <translation>안에 든 어느 파일에도 소코반 판이 없습니다</translation>
    </message>
    <message>
      <source>no floor lies from {first} to {last}; put the smaller depth first</source>
      <translation>{first}부터 {last}까지에 해당하는 층이 없습니다. 작은 깊이를 먼저 쓰세요</translation>
    </message>
    <message>
      <source>no generator called {name} is installed; there are: {names}</source>
      <translation>{name} 생성기는 설치되어 있지 않습니다. 있는 생성기: {names}</translation>
    </message>
    <message>
      <source>no level is called {name}</source>
      <translation>이름이 {name}인 레벨이 없습니다</translation>
    </message>
    <message>
      <source>no map has this name</source>
      <translation>이런 이름의 맵이 없습니다</translation>
    </message>
    <message>
      <source>no map is found by {pattern}</source>
      <translation>{pattern}에 맞는 맵이 없습니다</translation>
    </message>
    <message>
      <source>no object is called {name}; give a cell as X,Y, or one of: {choices}</source>
      <translation>{name}(이)라는 오브젝트가 없습니다. 칸을 X,Y로 지정하거나 다음 중에서 고르세요: {choices}</translation>
    </message>
    <message>
      <source>no room has the id {id}</source>
      <translation>ID가 {id}인 방이 없습니다</translation>
    </message>
    <message>
      <source>no room has the number or the name {name}</source>
      <translation>번호나 이름이 {name}인 방이 없습니다</translation>
    </message>
    <message>
      <source>no row names the columns; it needs one of: {names}</source>
      <translation>열 이름이 적힌 행이 없습니다. 다음 중 하나가 필요합니다: {names}</translation>
    </message>
    <message>
      <source>no sample has a tile layer called {name}; there are: {names}</source>
      <translation>이름이 {name}인 타일 레이어가 있는 견본이 없습니다. 있는 레이어: {names}</translation>
    </message>
    <message>
      <source>no solution is known that bypasses what the level is about</source>
      <translation>레벨의 의도를 우회하는 풀이는 알려져 있지 않습니다</translation>
    </message>
    <message>
      <source>no solution of the level was found in time</source>
      <translation>제한 시간 안에 풀이를 찾지 못했습니다</translation>
    </message>
    <message>
      <source>no terrain has the symbol {symbol}</source>
      <translation>기호가 {symbol}인 지형은 없습니다</translation>
    </message>
    <message>
      <source>no thing has the id {id}</source>
      <translation>ID가 {id}인 사물이 없습니다</translation>
    </message>
    <message>
      <source>no tile layer is made of blocks</source>
      <translation>블록으로 된 타일 레이어가 없습니다</translation>
    </message>
    <message>
      <source>no two maps touch in a world</source>
      <translation>월드에서 맞닿은 맵이 없습니다</translation>
    </message>
    <message>
      <source>no way to dig there was found</source>
      <translation>그곳까지 길을 낼 방법을 찾지 못했습니다</translation>
    </message>
    <message>
      <source>no whole frame of this size fits in the picture</source>
      <translation>이 크기의 프레임은 그림에 하나도 들어가지 않습니다</translation>
    </message>
    <message>
      <source>nobody can stand at ({x}, {y}) in {name}</source>
      <translation>{name}의 ({x}, {y})에는 설 수 없습니다</translation>
    </message>
    <message>
      <source>none</source>
      <translation>없음</translation>
    </message>
    <message>
      <source>none of these levels can be played yet</source>
      <translation>아직 플레이할 수 있는 레벨이 없습니다</translation>
    </message>
    <message>
      <source>nothing called {name} can block the way; choose one of {choices}</source>
      <translation>길을 막을 수 있는 {name} 항목이 없습니다. 다음 중에서 고르세요: {choices}</translation>
    </message>
    <message>
      <source>nothing captures {name}</source>
      <translation>{name}을(를) 캡처하는 패턴이 없습니다</translation>
    </message>
    <message>
      <source>nothing has the id {id}</source>
      <translation>id가 {id}인 것이 없습니다</translation>
    </message>
    <message>
      <source>nothing on this cell names a map, or refers to a door</source>
      <translation>이 칸에는 맵 이름을 적었거나 문을 참조하는 것이 없습니다</translation>
    </message>
    <message>
      <source>once expanded, it is larger than the limit of {limit:,} bytes</source>
      <translation>압축을 풀면 한도인 {limit:,}바이트를 넘습니다</translation>
    </message>
    <message>
      <source>one of {choices}</source>
      <translation>{choices} 중 하나</translation>
    </message>
    <message>
      <source>only Sokoban levels can be solved</source>
      <translation>소코반 레벨만 풀 수 있습니다</translation>
    </message>
    <message>
      <source>only a generated floor can be suited, and only to a theme learned from tiles</source>
      <translation>생성된 층만, 타일에서 배운 테마에만 맞출 수 있습니다</translation>
    </message>
    <message>
      <source>only rooms and things of one floor can be copied</source>
      <translation>한 층에 있는 방과 사물만 복사할 수 있습니다</translation>
    </message>
    <message>
      <source>only the findings of a game can be accepted</source>
      <translation>게임의 검사 결과만 수용할 수 있습니다</translation>
    </message>
    <message>
      <source>only {count} different levels were found in so little room</source>
      <translation>공간이 좁아 서로 다른 레벨을 {count}개만 찾았습니다</translation>
    </message>
    <message>
      <source>only {count} level was found in so little room</source>
      <translation>공간이 좁아 레벨을 {count}개만 찾았습니다</translation>
    </message>
    <message>
      <source>over a million pushes</source>
      <translation>백만 번 이상의 밀기</translation>
    </message>
    <message>
      <source>owners</source>
      <translation>소유자</translation>
    </message>
    <message>
      <source>permission is denied</source>
      <translation>권한이 없습니다</translation>
    </message>
    <message>
      <source>places and starts</source>
      <translation>장소와 시작 지점</translation>
    </message>
    <message>
      <source>places and starts that share a tile</source>
      <translation>한 타일에 겹친 장소와 시작 지점</translation>
    </message>
    <message>
      <source>player {number} has several starts</source>
      <translation>플레이어 {number}의 시작 위치가 여러 개입니다</translation>
    </message>
    <message>
      <source>pushes {first} to {last} are no range within the solution’s {count}</source>
      <translation>밀기 {first}~{last}는 풀이의 밀기 {count}회 안의 구간이 아닙니다</translation>
    </message>
    <message>
      <source>regions</source>
      <translation>지역</translation>
    </message>
    <message>
      <source>resources</source>
      <translation>자원</translation>
    </message>
    <message>
      <source>rivers</source>
      <translation>강</translation>
    </message>
    <message>
      <source>save the rules first</source>
      <translation>먼저 규칙을 저장하세요</translation>
    </message>
    <message>
      <source>say which maps belong to the game, as in maps = "maps/*.tmx"</source>
      <translation>maps = "maps/*.tmx"처럼 게임에 속한 맵을 지정하세요</translation>
    </message>
    <message>
      <source>some {count:,} pushes</source>
      <translation>약 {count:,}번의 밀기</translation>
    </message>
    <message>
      <source>suit and props need a theme</source>
      <translation>suit와 props에는 테마가 필요합니다</translation>
    </message>
    <message>
      <source>text</source>
      <translation>텍스트</translation>
    </message>
    <message>
      <source>text has been added that the present encoding cannot hold</source>
      <translation>현재 인코딩에 담을 수 없는 텍스트가 추가되었습니다</translation>
    </message>
    <message>
      <source>that floor has no free tile</source>
      <translation>그 층에는 빈 타일이 없습니다</translation>
    </message>
    <message>
      <source>the OpenGL library cannot be loaded ({why})</source>
      <translation>OpenGL 라이브러리를 불러올 수 없습니다({why})</translation>
    </message>
    <message>
      <source>the XML declares entities, which are never expanded</source>
      <translation>XML에 엔터티가 선언되어 있으나 엔터티는 확장하지 않습니다</translation>
    </message>
    <message>
      <source>the XML holds no Level inside a LevelCollection</source>
      <translation>XML의 LevelCollection 안에 Level이 없습니다</translation>
    </message>
    <message>
      <source>the XML is damaged ({why})</source>
      <translation>XML이 손상되었습니다({why})</translation>
    </message>
    <message>
      <source>the area lies off the map</source>
      <translation>영역이 맵 밖에 있습니다</translation>
    </message>
    <message>
      <source>the area must be at least {width}×{height} tiles</source>
      <translation>영역은 {width}×{height} 타일 이상이어야 합니다</translation>
    </message>
    <message>
      <source>the area of the rooms</source>
      <translation>방 넓이의 합</translation>
    </message>
    <message>
      <source>the art's number of pixels</source>
      <translation>그림 전체의 픽셀 수</translation>
    </message>
    <message>
      <source>the board's side in squares</source>
      <translation>보드 한 변의 칸 수</translation>
    </message>
    <message>
      <source>the built-in terrains must come first, under their own names</source>
      <translation>기본 지형은 원래 이름 그대로 맨 앞에 있어야 합니다</translation>
    </message>
    <message>
      <source>the cell {cell} is off the map</source>
      <translation>칸 {cell}은(는) 맵 밖에 있습니다</translation>
    </message>
    <message>
      <source>the clipboard holds nothing that can be pasted here</source>
      <translation>클립보드에 여기에 붙여 넣을 수 있는 것이 없습니다</translation>
    </message>
    <message>
      <source>the column {name} is there twice</source>
      <translation>{name} 열이 두 번 있습니다</translation>
    </message>
    <message>
      <source>the compressed file is damaged or cut short</source>
      <translation>압축 파일이 손상되었거나 중간에 잘렸습니다</translation>
    </message>
    <message>
      <source>the compression {name} is not known</source>
      <translation>알 수 없는 압축 방식입니다: {name}</translation>
    </message>
    <message>
      <source>the definition of {name}</source>
      <translation>{name}의 정의</translation>
    </message>
    <message>
      <source>the depth of brackets</source>
      <translation>괄호의 중첩 깊이</translation>
    </message>
    <message>
      <source>the disk is full</source>
      <translation>디스크가 가득 찼습니다</translation>
    </message>
    <message>
      <source>the disk is read-only</source>
      <translation>디스크가 읽기 전용입니다</translation>
    </message>
    <message>
      <source>the disk quota is used up</source>
      <translation>디스크 할당량을 모두 사용했습니다</translation>
    </message>
    <message>
      <source>the document uses this file, so it is never replaced; choose another name</source>
      <translation>문서가 이 파일을 사용하므로 바꿀 수 없습니다. 다른 이름을 고르세요</translation>
    </message>
    <message>
      <source>the document was changed meanwhile</source>
      <translation>그사이 문서가 바뀌었습니다</translation>
    </message>
    <message>
      <source>the driver offers OpenGL {version}, not 3.3</source>
      <translation>드라이버의 OpenGL 버전이 3.3이 아닌 {version}입니다</translation>
    </message>
    <message>
      <source>the driver refused the shader {name} ({why})</source>
      <translation>드라이버가 {name} 셰이더를 거부했습니다({why})</translation>
    </message>
    <message>
      <source>the dungeon has no rooms to take a plan from</source>
      <translation>던전에 구상도를 뽑아낼 방이 없습니다</translation>
    </message>
    <message>
      <source>the encoding is a guess: {name}. If titles look wrong, choose Text Encoding in the Properties dock, or give --encoding on the command line</source>
      <translation>인코딩은 추측한 것입니다: {name}. 제목이 이상해 보이면 속성 도크에서 텍스트 인코딩을 고르거나 명령줄에서 --encoding을 지정하세요</translation>
    </message>
    <message>
      <source>the encoding {name} is unknown</source>
      <translation>{name} 인코딩을 알 수 없습니다</translation>
    </message>
    <message>
      <source>the exact place of {type} {id}</source>
      <translation>{type} {id}의 정확한 위치</translation>
    </message>
    <message>
      <source>the expanded size in bytes</source>
      <translation>압축을 푼 크기(바이트)</translation>
    </message>
    <message>
      <source>the file is cut short</source>
      <translation>파일이 중간에 잘렸습니다</translation>
    </message>
    <message>
      <source>the file is empty</source>
      <translation>파일이 비어 있습니다</translation>
    </message>
    <message>
      <source>the file is empty, so it holds no Sokoban board</source>
      <translation>파일이 비어 있어 소코반 보드가 없습니다</translation>
    </message>
    <message>
      <source>the file is not valid {encoding} text</source>
      <translation>올바른 {encoding} 텍스트 파일이 아닙니다</translation>
    </message>
    <message>
      <source>the file is read-only</source>
      <translation>파일이 읽기 전용입니다</translation>
    </message>
    <message>
      <source>the file's size in bytes</source>
      <translation>파일 크기(바이트)</translation>
    </message>
    <message>
      <source>the folder {folder} does not exist</source>
      <translation>{folder} 폴더가 없습니다</translation>
    </message>
    <message>
      <source>the game has no map {name}</source>
      <translation>게임에 {name} 맵이 없습니다</translation>
    </message>
    <message>
      <source>the goals must be in one room, with walls all round it</source>
      <translation>목표는 벽으로 둘러싸인 한 방 안에 있어야 합니다</translation>
    </message>
    <message>
      <source>the graphics driver cannot hold this many tiles</source>
      <translation>그래픽 드라이버가 이렇게 많은 타일을 처리할 수 없습니다</translation>
    </message>
    <message>
      <source>the graphics driver failed ({why})</source>
      <translation>그래픽 드라이버에서 오류가 발생했습니다({why})</translation>
    </message>
    <message>
      <source>the graphics driver offers no OpenGL 3.3</source>
      <translation>그래픽 드라이버가 OpenGL 3.3을 지원하지 않습니다</translation>
    </message>
    <message>
      <source>the ground goes no lower than this; raise what is round it</source>
      <translation>지면을 더 낮출 수 없습니다. 주변을 높이세요</translation>
    </message>
    <message>
      <source>the ground must cover {width} × {depth} tiles</source>
      <translation>지면은 {width} × {depth} 타일을 덮어야 합니다</translation>
    </message>
    <message>
      <source>the id {id} is used twice</source>
      <translation>{id}번 ID가 두 번 사용되었습니다</translation>
    </message>
    <message>
      <source>the image has more than {limit:,} pixels</source>
      <translation>이미지의 픽셀이 {limit:,}개를 넘습니다</translation>
    </message>
    <message>
      <source>the image's number of pixels</source>
      <translation>이미지의 픽셀 수</translation>
    </message>
    <message>
      <source>the image's side in pixels</source>
      <translation>이미지 한 변의 픽셀 수</translation>
    </message>
    <message>
      <source>the land-grab needs starts for two players or more</source>
      <translation>땅따먹기에는 둘 이상의 플레이어의 시작 위치가 필요합니다</translation>
    </message>
    <message>
      <source>the layer {name} blends by hue, saturation, colour or luminosity; merge it down</source>
      <translation>{name} 레이어는 색조, 채도, 색상 또는 광도로 혼합됩니다. 아래 레이어와 병합하세요</translation>
    </message>
    <message>
      <source>the layers' number of pixels</source>
      <translation>레이어의 픽셀 수</translation>
    </message>
    <message>
      <source>the length</source>
      <translation>길이</translation>
    </message>
    <message>
      <source>the length of a name</source>
      <translation>이름 길이</translation>
    </message>
    <message>
      <source>the length of a river</source>
      <translation>강의 길이</translation>
    </message>
    <message>
      <source>the length of the unpacked text</source>
      <translation>압축을 푼 텍스트의 길이</translation>
    </message>
    <message>
      <source>the level has no solution</source>
      <translation>레벨에 풀이가 없습니다</translation>
    </message>
    <message>
      <source>the level is solvable already</source>
      <translation>이미 풀 수 있는 레벨입니다</translation>
    </message>
    <message>
      <source>the level's number</source>
      <translation>레벨 번호</translation>
    </message>
    <message>
      <source>the levels' number of squares</source>
      <translation>레벨들의 칸 수</translation>
    </message>
    <message>
      <source>the map has no such place</source>
      <translation>맵에 그런 지점이 없습니다</translation>
    </message>
    <message>
      <source>the map's side</source>
      <translation>맵의 한 변</translation>
    </message>
    <message>
      <source>the map's side in tiles</source>
      <translation>맵 한 변의 타일 수</translation>
    </message>
    <message>
      <source>the map's tiles hide the ground here; erase them, or hide their layer</source>
      <translation>맵의 타일이 이곳의 지면을 가리고 있습니다. 타일을 지우거나 그 레이어를 숨기세요</translation>
    </message>
    <message>
      <source>the moves times the levels' sizes</source>
      <translation>이동 수와 레벨 크기의 곱</translation>
    </message>
    <message>
      <source>the name must end in one of {choices}</source>
      <translation>이름은 {choices} 중 하나로 끝나야 합니다</translation>
    </message>
    <message>
      <source>the name of a kit's file must end in .kit</source>
      <translation>키트 파일의 이름은 .kit으로 끝나야 합니다</translation>
    </message>
    <message>
      <source>the name {name} is used twice</source>
      <translation>{name} 이름이 두 번 쓰였습니다</translation>
    </message>
    <message>
      <source>the names and fields of starts and rivers</source>
      <translation>시작 지점과 강의 이름과 필드</translation>
    </message>
    <message>
      <source>the nearest to a difficulty of {wanted:.0f} that was found is {made:.0f}</source>
      <translation>난이도 {wanted:.0f}에 가장 가깝게 찾은 것은 {made:.0f}입니다</translation>
    </message>
    <message>
      <source>the nesting</source>
      <translation>중첩 깊이</translation>
    </message>
    <message>
      <source>the next id</source>
      <translation>다음 ID</translation>
    </message>
    <message>
      <source>the number of areas</source>
      <translation>영역 수</translation>
    </message>
    <message>
      <source>the number of cells</source>
      <translation>칸 수</translation>
    </message>
    <message>
      <source>the number of cells in all layers</source>
      <translation>모든 레이어의 칸 수</translation>
    </message>
    <message>
      <source>the number of cells in all samples</source>
      <translation>모든 견본의 칸 수</translation>
    </message>
    <message>
      <source>the number of chunks</source>
      <translation>청크 수</translation>
    </message>
    <message>
      <source>the number of covered tiles</source>
      <translation>덮인 타일 수</translation>
    </message>
    <message>
      <source>the number of cuts that break cycles</source>
      <translation>순환을 끊는 절단 횟수</translation>
    </message>
    <message>
      <source>the number of dice</source>
      <translation>주사위 수</translation>
    </message>
    <message>
      <source>the number of different cells</source>
      <translation>서로 다른 칸의 수</translation>
    </message>
    <message>
      <source>the number of doors</source>
      <translation>문의 수</translation>
    </message>
    <message>
      <source>the number of fields</source>
      <translation>필드 수</translation>
    </message>
    <message>
      <source>the number of files</source>
      <translation>파일 수</translation>
    </message>
    <message>
      <source>the number of files in it</source>
      <translation>안에 든 파일 수</translation>
    </message>
    <message>
      <source>the number of floors</source>
      <translation>층 수</translation>
    </message>
    <message>
      <source>the number of hand-made items</source>
      <translation>직접 만든 항목 수</translation>
    </message>
    <message>
      <source>the number of layers</source>
      <translation>레이어 수</translation>
    </message>
    <message>
      <source>the number of layers of edits</source>
      <translation>편집 레이어 수</translation>
    </message>
    <message>
      <source>the number of legs of paths</source>
      <translation>경로 구간 수</translation>
    </message>
    <message>
      <source>the number of levels</source>
      <translation>레벨 수</translation>
    </message>
    <message>
      <source>the number of levels is too high; the limit is {limit:,}</source>
      <translation>레벨이 너무 많습니다. 한도는 {limit:,}개입니다</translation>
    </message>
    <message>
      <source>the number of lines</source>
      <translation>줄 수</translation>
    </message>
    <message>
      <source>the number of maps</source>
      <translation>맵의 수</translation>
    </message>
    <message>
      <source>the number of materials</source>
      <translation>재질 수</translation>
    </message>
    <message>
      <source>the number of moves</source>
      <translation>이동 수</translation>
    </message>
    <message>
      <source>the number of objects</source>
      <translation>개체 수</translation>
    </message>
    <message>
      <source>the number of painted values</source>
      <translation>칠한 값의 수</translation>
    </message>
    <message>
      <source>the number of pairs of boxes that overlap</source>
      <translation>겹치는 경계 상자 쌍의 수</translation>
    </message>
    <message>
      <source>the number of palettes</source>
      <translation>팔레트 수</translation>
    </message>
    <message>
      <source>the number of pictures</source>
      <translation>그림 수</translation>
    </message>
    <message>
      <source>the number of places</source>
      <translation>장소 수</translation>
    </message>
    <message>
      <source>the number of places to stand</source>
      <translation>설 수 있는 자리의 수</translation>
    </message>
    <message>
      <source>the number of points in a path</source>
      <translation>경로의 점 수</translation>
    </message>
    <message>
      <source>the number of props</source>
      <translation>소품 수</translation>
    </message>
    <message>
      <source>the number of rivers</source>
      <translation>강의 수</translation>
    </message>
    <message>
      <source>the number of rolls</source>
      <translation>굴림 횟수</translation>
    </message>
    <message>
      <source>the number of rows</source>
      <translation>행 수</translation>
    </message>
    <message>
      <source>the number of samples</source>
      <translation>견본 수</translation>
    </message>
    <message>
      <source>the number of sheets</source>
      <translation>용지 수</translation>
    </message>
    <message>
      <source>the number of sprites</source>
      <translation>스프라이트 수</translation>
    </message>
    <message>
      <source>the number of starts</source>
      <translation>시작 위치 수</translation>
    </message>
    <message>
      <source>the number of templates</source>
      <translation>템플릿 수</translation>
    </message>
    <message>
      <source>the number of themes</source>
      <translation>테마 수</translation>
    </message>
    <message>
      <source>the number of tiles</source>
      <translation>타일 수</translation>
    </message>
    <message>
      <source>the number of tiles in a land-grab</source>
      <translation>땅따먹기의 타일 수</translation>
    </message>
    <message>
      <source>the number of tiles on all floors</source>
      <translation>모든 층의 타일 수</translation>
    </message>
    <message>
      <source>the number of tilesets</source>
      <translation>타일셋 수</translation>
    </message>
    <message>
      <source>the number of ways</source>
      <translation>길의 수</translation>
    </message>
    <message>
      <source>the objects that draw the ground</source>
      <translation>지면을 그리는 오브젝트</translation>
    </message>
    <message>
      <source>the order of the layers</source>
      <translation>레이어 순서</translation>
    </message>
    <message>
      <source>the order of the levels</source>
      <translation>레벨의 순서</translation>
    </message>
    <message>
      <source>the order of the objects</source>
      <translation>오브젝트 순서</translation>
    </message>
    <message>
      <source>the orientation {name} is not known</source>
      <translation>알 수 없는 맵 방향입니다: {name}</translation>
    </message>
    <message>
      <source>the packed data has the wrong length</source>
      <translation>압축된 데이터의 길이가 맞지 않습니다</translation>
    </message>
    <message>
      <source>the packed data is damaged</source>
      <translation>압축된 데이터가 손상되었습니다</translation>
    </message>
    <message>
      <source>the page declares no encoding; if its text looks wrong, give --encoding</source>
      <translation>웹 페이지에 인코딩이 지정되어 있지 않습니다. 글자가 깨져 보이면 --encoding을 지정하세요</translation>
    </message>
    <message>
      <source>the paint does not fit its tiles</source>
      <translation>칠한 값이 타일과 맞지 않습니다</translation>
    </message>
    <message>
      <source>the picture cannot be encoded ({why})</source>
      <translation>그림을 인코딩할 수 없습니다({why})</translation>
    </message>
    <message>
      <source>the picture is damaged or cut short</source>
      <translation>그림이 손상되었거나 중간에 잘렸습니다</translation>
    </message>
    <message>
      <source>the picture is too large to print</source>
      <translation>그림이 너무 커서 인쇄할 수 없습니다</translation>
    </message>
    <message>
      <source>the plan lays out whole floors, and no areas</source>
      <translation>구상도는 층 전체만 배치하며 영역에는 쓸 수 없습니다</translation>
    </message>
    <message>
      <source>the planet has no type {name}</source>
      <translation>행성에 {name} 유형이 없습니다</translation>
    </message>
    <message>
      <source>the players must be numbered from 1 to 16</source>
      <translation>플레이어 번호는 1부터 16까지여야 합니다</translation>
    </message>
    <message>
      <source>the players' names</source>
      <translation>플레이어 이름</translation>
    </message>
    <message>
      <source>the printer cannot be used</source>
      <translation>프린터를 사용할 수 없습니다</translation>
    </message>
    <message>
      <source>the program met a bug ({why})</source>
      <translation>프로그램 오류가 발생했습니다({why})</translation>
    </message>
    <message>
      <source>the prop would not fit on the map</source>
      <translation>소품이 맵에 들어가지 않습니다</translation>
    </message>
    <message>
      <source>the record of what was exported</source>
      <translation>내보낸 내용의 기록</translation>
    </message>
    <message>
      <source>the removal of {layer}</source>
      <translation>{layer} 삭제</translation>
    </message>
    <message>
      <source>the room already has a locked door</source>
      <translation>이 방에는 이미 잠긴 문이 있습니다</translation>
    </message>
    <message>
      <source>the room has no entrance to lock</source>
      <translation>이 방에는 잠글 입구가 없습니다</translation>
    </message>
    <message>
      <source>the room is too small for all that it holds</source>
      <translation>방이 너무 작아 내용물을 모두 담을 수 없습니다</translation>
    </message>
    <message>
      <source>the room would not fit on the map</source>
      <translation>방이 지도에 들어가지 않습니다</translation>
    </message>
    <message>
      <source>the rows are not all as long as the first</source>
      <translation>행의 길이가 첫 행과 모두 같지 않습니다</translation>
    </message>
    <message>
      <source>the rows must hold a tile, and fit in the room's rectangle</source>
      <translation>행에는 타일이 있어야 하고 방의 사각형 안에 들어가야 합니다</translation>
    </message>
    <message>
      <source>the rules know this door already</source>
      <translation>규칙이 이미 아는 문입니다</translation>
    </message>
    <message>
      <source>the samples have no tile that is usually walked on; say what blocks the way</source>
      <translation>견본에 대체로 걸을 수 있는 타일이 없습니다. 무엇이 길을 막는지 지정하세요</translation>
    </message>
    <message>
      <source>the samples have no tile that usually blocks the way; say what does</source>
      <translation>견본에 대체로 길을 막는 타일이 없습니다. 무엇이 막는지 지정하세요</translation>
    </message>
    <message>
      <source>the selection would not fit on the map</source>
      <translation>선택 영역이 지도에 들어가지 않습니다</translation>
    </message>
    <message>
      <source>the side of the map</source>
      <translation>지도 한 변의 길이</translation>
    </message>
    <message>
      <source>the size of its tiles is missing</source>
      <translation>타일 크기가 없습니다</translation>
    </message>
    <message>
      <source>the size of the map or of its tiles is missing</source>
      <translation>맵이나 타일의 크기가 없습니다</translation>
    </message>
    <message>
      <source>the stairs must stand on floor outside the room</source>
      <translation>계단이 방 밖의 바닥에 있어야 합니다</translation>
    </message>
    <message>
      <source>the start is not known</source>
      <translation>시작 지점 모름</translation>
    </message>
    <message>
      <source>the table has no row with the id {id}</source>
      <translation>표에 ID가 {id}인 행이 없습니다</translation>
    </message>
    <message>
      <source>the table {name} leads back to itself</source>
      <translation>표 {name}이(가) 자기 자신을 다시 참조합니다</translation>
    </message>
    <message>
      <source>the terrain must be rows of indices into the table of terrains</source>
      <translation>지형은 지형 표의 색인으로 이루어진 행이어야 합니다</translation>
    </message>
    <message>
      <source>the thing with the id {id} is no link</source>
      <translation>ID가 {id}인 사물은 연결 통로가 아닙니다</translation>
    </message>
    <message>
      <source>the tile of {type} {id}</source>
      <translation>{type} {id}의 타일</translation>
    </message>
    <message>
      <source>the tiles at {x}, {y}, which change no terrain</source>
      <translation>지형을 바꾸지 않는 {x}, {y}의 타일</translation>
    </message>
    <message>
      <source>the tiles of a theme</source>
      <translation>테마의 타일</translation>
    </message>
    <message>
      <source>the tiles of the layer {name} are in another file</source>
      <translation>{name} 레이어의 타일이 다른 파일에 있습니다</translation>
    </message>
    <message>
      <source>the tiles of {layer}</source>
      <translation>{layer}의 타일</translation>
    </message>
    <message>
      <source>the version is missing or unknown</source>
      <translation>버전이 없거나 알 수 없는 버전입니다</translation>
    </message>
    <message>
      <source>the walls enclose no floor</source>
      <translation>벽으로 둘러싸인 바닥이 없습니다</translation>
    </message>
    <message>
      <source>the water runs in a circle</source>
      <translation>물이 제자리를 맴돕니다</translation>
    </message>
    <message>
      <source>the worker process ended unexpectedly</source>
      <translation>작업 프로세스가 예기치 않게 종료되었습니다</translation>
    </message>
    <message>
      <source>the worker process ran out of memory</source>
      <translation>작업 프로세스의 메모리가 부족합니다</translation>
    </message>
    <message>
      <source>there are no pictures here</source>
      <translation>여기에는 그림이 없습니다</translation>
    </message>
    <message>
      <source>there are not enough players without a start</source>
      <translation>시작 지점이 없는 플레이어가 부족합니다</translation>
    </message>
    <message>
      <source>there can be no sea while the sea level is 0</source>
      <translation>해수면이 0이면 바다가 있을 수 없습니다</translation>
    </message>
    <message>
      <source>there is no display to open the window on. Run this from a desktop, over `ssh -X` or under `xvfb-run -a`. The commands new, info, check, convert and solve need none</source>
      <translation>창을 열 디스플레이가 없습니다. 데스크톱에서 실행하거나 `ssh -X` 또는 `xvfb-run -a`를 사용하세요. new, info, check, convert, solve 명령은 디스플레이 없이 동작합니다</translation>
    </message>
    <message>
      <source>there is no floor for all that stands on the map</source>
      <translation>맵에 놓인 것을 모두 세울 바닥이 없습니다</translation>
    </message>
    <message>
      <source>there is no floor {floor}; the last is {last}</source>
      <translation>{floor}층은 없습니다. 마지막은 {last}층입니다</translation>
    </message>
    <message>
      <source>there is no floor {index}; the floors are 0 to {last}</source>
      <translation>{index}번 층은 없습니다. 층은 0부터 {last}까지입니다</translation>
    </message>
    <message>
      <source>there is no ground here; paint some first</source>
      <translation>이곳에는 지면이 없습니다. 먼저 지면을 칠하세요</translation>
    </message>
    <message>
      <source>there is no kind {name}; there are: {names}</source>
      <translation>{name} 종류는 없습니다. 가능한 종류: {names}</translation>
    </message>
    <message>
      <source>there is no land outside the regions</source>
      <translation>지역에 속하지 않은 땅이 없습니다</translation>
    </message>
    <message>
      <source>there is no level {number}; the file has {count} level</source>
      <translation>{number}번 레벨이 없습니다. 파일에 있는 레벨은 {count}개입니다</translation>
    </message>
    <message>
      <source>there is no level {number}; the file has {count} levels</source>
      <translation>{number}번 레벨이 없습니다. 파일에 있는 레벨은 {count}개입니다</translation>
    </message>
    <message>
      <source>there is no painted map of Tiled or LDtk to learn from</source>
      <translation>배울 만한, 타일을 칠한 Tiled나 LDtk 맵이 없습니다</translation>
    </message>
    <message>
      <source>there is no room called {name}</source>
      <translation>{name}(이)라는 방이 없습니다</translation>
    </message>
    <message>
      <source>there is no such file</source>
      <translation>파일이 없습니다</translation>
    </message>
    <message>
      <source>there is no such folder</source>
      <translation>그런 폴더가 없습니다</translation>
    </message>
    <message>
      <source>there is no terrain {index}</source>
      <translation>{index}번 지형은 없습니다</translation>
    </message>
    <message>
      <source>there is no type called {name}</source>
      <translation>{name} 유형이 없습니다</translation>
    </message>
    <message>
      <source>there is no {what} {value}</source>
      <translation>{what} {value} 항목이 없습니다</translation>
    </message>
    <message>
      <source>there is nothing to copy: only what you painted or placed is taken</source>
      <translation>복사할 것이 없습니다. 직접 칠하거나 배치한 것만 복사됩니다</translation>
    </message>
    <message>
      <source>there is nothing to draw: the board is empty</source>
      <translation>보드가 비어 있어 그릴 것이 없습니다</translation>
    </message>
    <message>
      <source>there must be a material, and each needs a name</source>
      <translation>재질이 하나 이상 있어야 하고, 각각 이름이 필요합니다</translation>
    </message>
    <message>
      <source>these moves do not solve the level</source>
      <translation>이 수순으로는 레벨이 풀리지 않습니다</translation>
    </message>
    <message>
      <source>this cannot be read as CSV ({why})</source>
      <translation>CSV로 읽을 수 없습니다({why})</translation>
    </message>
    <message>
      <source>this document cannot be shown</source>
      <translation>이 문서를 표시할 수 없습니다</translation>
    </message>
    <message>
      <source>this field is missing</source>
      <translation>이 필드가 없습니다</translation>
    </message>
    <message>
      <source>this file is open in another tab</source>
      <translation>이 파일은 다른 탭에 열려 있습니다</translation>
    </message>
    <message>
      <source>this file is open, and would lose its other levels</source>
      <translation>열려 있는 파일이므로 다른 레벨을 잃게 됩니다</translation>
    </message>
    <message>
      <source>this file is there already, and is never replaced</source>
      <translation>이 파일은 이미 있으며 덮어쓰지 않습니다</translation>
    </message>
    <message>
      <source>this folder has no map of Tiled or LDtk</source>
      <translation>이 폴더에는 Tiled나 LDtk 맵이 없습니다</translation>
    </message>
    <message>
      <source>this generator leaves no floor for stairs and a chest</source>
      <translation>이 생성기는 계단과 상자를 놓을 바닥을 남기지 않습니다</translation>
    </message>
    <message>
      <source>this has no field {name}; it has: {names}</source>
      <translation>{name} 필드는 없습니다. 있는 필드: {names}</translation>
    </message>
    <message>
      <source>this has no option {name}; it has: {names}</source>
      <translation>{name} 옵션은 없습니다. 가능한 옵션: {names}</translation>
    </message>
    <message>
      <source>this is a dungeon's map as text, which cannot be opened again</source>
      <translation>이 파일은 텍스트로 내보낸 던전 지도이며 다시 열 수 없습니다</translation>
    </message>
    <message>
      <source>this is a folder, not a file</source>
      <translation>파일이 아니라 폴더입니다</translation>
    </message>
    <message>
      <source>this is a folder, not a file, and it has no {name}; `workbench init` drafts one</source>
      <translation>파일이 아니라 폴더이며 {name}이(가) 없습니다. `workbench init`이 초안을 만듭니다</translation>
    </message>
    <message>
      <source>this is a hexagonal map; only orthogonal and isometric maps can be opened</source>
      <translation>육각형 맵입니다. 직교 맵과 아이소메트릭 맵만 열 수 있습니다</translation>
    </message>
    <message>
      <source>this is a staggered map, which opens as a scene</source>
      <translation>엇갈린(staggered) 맵이므로 장면으로 열립니다</translation>
    </message>
    <message>
      <source>this is an exported web page; open the file that it was made from</source>
      <translation>내보낸 웹 페이지입니다. 이 페이지를 만든 원본 파일을 여세요</translation>
    </message>
    <message>
      <source>this is an isometric map, which opens as a scene</source>
      <translation>아이소메트릭 맵이므로 장면으로 열립니다</translation>
    </message>
    <message>
      <source>this is an oblique map; only orthogonal and isometric maps can be opened</source>
      <translation>사선(oblique) 맵입니다. 직교 맵과 아이소메트릭 맵만 열 수 있습니다</translation>
    </message>
    <message>
      <source>this is not UTF-8 text</source>
      <translation>UTF-8 텍스트가 아닙니다</translation>
    </message>
    <message>
      <source>this is not a Sokoban collection</source>
      <translation>소코반 모음이 아닙니다</translation>
    </message>
    <message>
      <source>this is not a level that can be played</source>
      <translation>플레이할 수 있는 레벨이 아닙니다</translation>
    </message>
    <message>
      <source>this is not a map of Tiled</source>
      <translation>Tiled 맵이 아닙니다</translation>
    </message>
    <message>
      <source>this is not a planet</source>
      <translation>행성 문서가 아닙니다</translation>
    </message>
    <message>
      <source>this is not a project of LDtk</source>
      <translation>LDtk 프로젝트가 아닙니다</translation>
    </message>
    <message>
      <source>this is not a readable picture</source>
      <translation>읽을 수 있는 그림이 아닙니다</translation>
    </message>
    <message>
      <source>this is not a regular file</source>
      <translation>일반 파일이 아닙니다</translation>
    </message>
    <message>
      <source>this is not a text file, so it holds no Sokoban board</source>
      <translation>텍스트 파일이 아니어서 소코반 보드가 없습니다</translation>
    </message>
    <message>
      <source>this is not a tileset of Tiled</source>
      <translation>Tiled 타일셋이 아닙니다</translation>
    </message>
    <message>
      <source>this is not a valid file name</source>
      <translation>올바른 파일 이름이 아닙니다</translation>
    </message>
    <message>
      <source>this is not a world of Tiled</source>
      <translation>Tiled의 월드가 아닙니다</translation>
    </message>
    <message>
      <source>this is not a {name} file</source>
      <translation>{name} 파일이 아닙니다</translation>
    </message>
    <message>
      <source>this is not text; save the sheet as CSV in UTF-8</source>
      <translation>텍스트가 아닙니다. 시트를 UTF-8 CSV로 저장하세요</translation>
    </message>
    <message>
      <source>this is not valid JSON ({why})</source>
      <translation>올바른 JSON이 아닙니다({why})</translation>
    </message>
    <message>
      <source>this is not valid TOML ({why})</source>
      <translation>올바른 TOML이 아닙니다 ({why})</translation>
    </message>
    <message>
      <source>this is not valid XML ({why})</source>
      <translation>올바른 XML이 아닙니다({why})</translation>
    </message>
    <message>
      <source>this is too short: its length must be at least {least:,}</source>
      <translation>너무 짧습니다. 길이가 {least:,} 이상이어야 합니다</translation>
    </message>
    <message>
      <source>this is version {version} of {name}, from a newer Level Workbench; this one reads up to version {known}</source>
      <translation>더 새로운 Level Workbench에서 만든 {name} 버전 {version} 파일입니다. 이 프로그램은 버전 {known}까지 읽습니다</translation>
    </message>
    <message>
      <source>this is {what}, and cannot be opened as a level</source>
      <translation>이 파일은 {what}이므로 레벨로 열 수 없습니다</translation>
    </message>
    <message>
      <source>this kind of document is unknown</source>
      <translation>알 수 없는 종류의 문서입니다</translation>
    </message>
    <message>
      <source>this layer is locked or hidden</source>
      <translation>이 레이어는 잠겨 있거나 숨겨져 있습니다</translation>
    </message>
    <message>
      <source>this lies off the largest map</source>
      <translation>가장 큰 지도의 바깥에 있습니다</translation>
    </message>
    <message>
      <source>this many boxes need {needed} squares of floor, and there is room for {floor}</source>
      <translation>상자를 이만큼 놓으려면 바닥이 {needed}칸 필요하지만 {floor}칸뿐입니다</translation>
    </message>
    <message>
      <source>this map is not an export of a scene; open it as one of its own</source>
      <translation>이 맵은 장면에서 내보낸 것이 아닙니다. 별도의 문서로 여세요</translation>
    </message>
    <message>
      <source>this map was exported from another document; open it as one of its own</source>
      <translation>이 맵은 다른 문서에서 내보낸 것입니다. 별도의 문서로 여세요</translation>
    </message>
    <message>
      <source>this map was not exported from a dungeon</source>
      <translation>던전에서 내보낸 맵이 아닙니다</translation>
    </message>
    <message>
      <source>this must be a list of {count} values</source>
      <translation>값 {count}개의 목록이어야 합니다</translation>
    </message>
    <message>
      <source>this must be as large as the ground</source>
      <translation>지면과 크기가 같아야 합니다</translation>
    </message>
    <message>
      <source>this must be one of {choices}</source>
      <translation>{choices} 중 하나여야 합니다</translation>
    </message>
    <message>
      <source>this must be {sort}</source>
      <translation>{sort}이어야 합니다</translation>
    </message>
    <message>
      <source>this must be {sort} from {low:,} to {high:,}</source>
      <translation>{low:,}에서 {high:,} 사이의 {sort}여야 합니다</translation>
    </message>
    <message>
      <source>this must be {sort}, at least {low:,}</source>
      <translation>{low:,} 이상의 {sort}여야 합니다</translation>
    </message>
    <message>
      <source>this must be {sort}, at most {high:,}</source>
      <translation>{high:,} 이하의 {sort}여야 합니다</translation>
    </message>
    <message>
      <source>this path is not valid, or leads to another computer</source>
      <translation>경로가 올바르지 않거나 다른 컴퓨터를 가리킵니다</translation>
    </message>
    <message>
      <source>this picture is missing, and the game needs it</source>
      <translation>게임에 필요한 이 그림이 없습니다</translation>
    </message>
    <message>
      <source>this place is in a wall</source>
      <translation>이 지점은 벽 속에 있습니다</translation>
    </message>
    <message>
      <source>this place is off the map</source>
      <translation>이 지점은 맵 밖에 있습니다</translation>
    </message>
    <message>
      <source>this project has no auto-layer rules that can be used</source>
      <translation>이 프로젝트에는 쓸 수 있는 자동 레이어 규칙이 없습니다</translation>
    </message>
    <message>
      <source>this project has no level</source>
      <translation>이 프로젝트에는 레벨이 없습니다</translation>
    </message>
    <message>
      <source>this row has more cells than there are columns</source>
      <translation>이 행의 칸이 열보다 많습니다</translation>
    </message>
    <message>
      <source>this row is not as long as the first</source>
      <translation>이 행의 길이가 첫 행과 다릅니다</translation>
    </message>
    <message>
      <source>this rule picks nothing in any map</source>
      <translation>이 규칙은 어느 맵에서도 아무것도 고르지 않습니다</translation>
    </message>
    <message>
      <source>this selector is empty; give it a layer, class, name or has</source>
      <translation>이 선택자는 비어 있습니다. layer, class, name, has 중 하나를 지정하세요</translation>
    </message>
    <message>
      <source>this theme has no assigned tiles</source>
      <translation>이 테마에는 지정한 타일이 없습니다</translation>
    </message>
    <message>
      <source>this tile lies elsewhere on the planet, which has another subdivision or twist. Remove the column id to place the rows by latitude and longitude</source>
      <translation>행성의 분할 수나 비틀기가 달라서 이 타일이 다른 곳에 있습니다. id 열을 지우면 위도와 경도로 행을 배치합니다</translation>
    </message>
    <message>
      <source>this would replace what was edited since it was exported, or is not known as our export: {names}. To replace it and keep a backup, give --force (in a script, force=True)</source>
      <translation>내보낸 뒤에 편집되었거나 이 프로그램이 내보낸 것인지 알 수 없는 파일을 바꾸게 됩니다: {names}. 백업을 남기고 바꾸려면 --force(스크립트에서는 force=True)를 지정하세요</translation>
    </message>
    <message>
      <source>tile ids must differ and be below {count}</source>
      <translation>타일 ID는 서로 다르고 {count}보다 작아야 합니다</translation>
    </message>
    <message>
      <source>tile {tile} has a different row on line {line}</source>
      <translation>타일 {tile}의 다른 행이 {line}번째 줄에 있습니다</translation>
    </message>
    <message>
      <source>tileset {name}</source>
      <translation>타일셋 {name}</translation>
    </message>
    <message>
      <source>to write several files, put {mark} in the name</source>
      <translation>여러 파일을 쓰려면 이름에 {mark}을(를) 넣으세요</translation>
    </message>
    <message>
      <source>true or false</source>
      <translation>true 또는 false</translation>
    </message>
    <message>
      <source>two layers have the same id</source>
      <translation>두 레이어의 ID가 같습니다</translation>
    </message>
    <message>
      <source>unsolvable from here</source>
      <translation>여기부터 풀 수 없음</translation>
    </message>
    <message>
      <source>values are nested more than {limit} deep</source>
      <translation>값이 {limit}단계보다 깊게 중첩되어 있습니다</translation>
    </message>
    <message>
      <source>values must be from {low} to {high}, not {value}</source>
      <translation>값은 {low} 이상 {high} 이하여야 합니다(현재 값: {value})</translation>
    </message>
    <message>
      <source>walls in {count:,} of the maps</source>
      <translation>벽이 있는 맵 {count:,}개</translation>
    </message>
    <message>
      <source>what would be written does not read back ({why})</source>
      <translation>저장할 내용을 다시 읽을 수 없습니다({why})</translation>
    </message>
    <message>
      <source>what would be written does not read back the same</source>
      <translation>저장할 내용을 다시 읽으면 원래와 달라집니다</translation>
    </message>
    <message>
      <source>x + y order: {count} pair is drawn wrongly</source>
      <translation>x + y 순서: {count}쌍이 잘못 그려짐</translation>
    </message>
    <message>
      <source>x + y order: {count} pairs are drawn wrongly</source>
      <translation>x + y 순서: {count}쌍이 잘못 그려짐</translation>
    </message>
    <message>
      <source>your games cannot be kept ({why})</source>
      <translation>게임을 보관할 수 없습니다({why})</translation>
    </message>
    <message>
      <source>{adopted}. Solved in this pack: {solved} of {total}</source>
      <translation>{adopted}. 이 모음에서 푼 레벨: {total}개 중 {solved}개</translation>
    </message>
    <message>
      <source>{amount:,.0f} mm</source>
      <translation>{amount:,.0f} mm</translation>
    </message>
    <message>
      <source>{angle:g}° E</source>
      <translation>동경 {angle:g}°</translation>
    </message>
    <message>
      <source>{angle:g}° N</source>
      <translation>북위 {angle:g}°</translation>
    </message>
    <message>
      <source>{angle:g}° S</source>
      <translation>남위 {angle:g}°</translation>
    </message>
    <message>
      <source>{angle:g}° W</source>
      <translation>서경 {angle:g}°</translation>
    </message>
    <message>
      <source>{areas} areas, of {count} tiles in all, cannot be reached</source>
      <translation>구역 {areas}곳(타일 모두 {count}개)에 갈 수 없습니다</translation>
    </message>
    <message>
      <source>{biome} or {player}</source>
      <translation>{biome} 또는 {player}</translation>
    </message>
    <message>
      <source>{boxes}, {goals}</source>
      <translation>{boxes}, {goals}</translation>
    </message>
    <message>
      <source>{cells:,} cells in {count:,} map</source>
      <translation>맵 {count:,}개에서 {cells:,}칸</translation>
    </message>
    <message>
      <source>{cells:,} cells in {count:,} maps</source>
      <translation>맵 {count:,}개에서 {cells:,}칸</translation>
    </message>
    <message>
      <source>{cell} is not from {low} to {high}</source>
      <translation>{cell}은(는) {low}~{high} 범위가 아닙니다</translation>
    </message>
    <message>
      <source>{claim} · {size}</source>
      <translation>{claim} · {size}</translation>
    </message>
    <message>
      <source>{count:,} frame</source>
      <translation>프레임 {count:,}개</translation>
    </message>
    <message>
      <source>{count:,} frames</source>
      <translation>프레임 {count:,}개</translation>
    </message>
    <message>
      <source>{count:,} map</source>
      <translation>맵 {count:,}개</translation>
    </message>
    <message>
      <source>{count:,} maps</source>
      <translation>맵 {count:,}개</translation>
    </message>
    <message>
      <source>{count:,} owned tile is under the sea</source>
      <translation>소유자가 있는 타일 {count:,}개가 바다에 잠겨 있습니다</translation>
    </message>
    <message>
      <source>{count:,} owned tiles are under the sea</source>
      <translation>소유자가 있는 타일 {count:,}개가 바다에 잠겨 있습니다</translation>
    </message>
    <message>
      <source>{count:,} painted tile is on the wrong side of the sea level</source>
      <translation>칠한 타일 {count:,}개가 해수면과 맞지 않는 높이에 있습니다</translation>
    </message>
    <message>
      <source>{count:,} painted tiles are on the wrong side of the sea level</source>
      <translation>칠한 타일 {count:,}개가 해수면과 맞지 않는 높이에 있습니다</translation>
    </message>
    <message>
      <source>{count:,} selected</source>
      <translation>{count:,}개 선택됨</translation>
    </message>
    <message>
      <source>{count:,} shared edge</source>
      <translation>맞닿은 가장자리 {count:,}개</translation>
    </message>
    <message>
      <source>{count:,} shared edges</source>
      <translation>맞닿은 가장자리 {count:,}개</translation>
    </message>
    <message>
      <source>{count:,} steps: {maps}</source>
      <translation>{count:,}걸음: {maps}</translation>
    </message>
    <message>
      <source>{count} animated tile shows only its first frame</source>
      <translation>애니메이션 타일 {count}개는 첫 프레임만 표시됩니다</translation>
    </message>
    <message>
      <source>{count} animated tiles show only their first frame</source>
      <translation>애니메이션 타일 {count}개는 첫 프레임만 표시됩니다</translation>
    </message>
    <message>
      <source>{count} box</source>
      <translation>상자 {count}개</translation>
    </message>
    <message>
      <source>{count} box can reach no goal</source>
      <translation>상자 {count}개가 어느 목표에도 갈 수 없습니다</translation>
    </message>
    <message>
      <source>{count} box change</source>
      <translation>상자 바꾸기 {count}회</translation>
    </message>
    <message>
      <source>{count} box changes</source>
      <translation>상자 바꾸기 {count}회</translation>
    </message>
    <message>
      <source>{count} box line</source>
      <translation>상자 직선 {count}개</translation>
    </message>
    <message>
      <source>{count} box lines</source>
      <translation>상자 직선 {count}개</translation>
    </message>
    <message>
      <source>{count} boxes</source>
      <translation>상자 {count}개</translation>
    </message>
    <message>
      <source>{count} boxes are dead from the start: they can never reach a goal</source>
      <translation>처음부터 목표에 갈 수 없는 상자가 {count}개 있습니다</translation>
    </message>
    <message>
      <source>{count} boxes can reach no goal</source>
      <translation>상자 {count}개가 어느 목표에도 갈 수 없습니다</translation>
    </message>
    <message>
      <source>{count} cell at {x}, {y}</source>
      <translation>{x}, {y}의 칸 {count}개</translation>
    </message>
    <message>
      <source>{count} cell shows a tile that {name} does not have</source>
      <translation>{count}칸이 {name}에 없는 타일을 씁니다</translation>
    </message>
    <message>
      <source>{count} cells from {x}, {y}</source>
      <translation>{x}, {y}부터 칸 {count}개</translation>
    </message>
    <message>
      <source>{count} cells show tiles that {name} does not have</source>
      <translation>{count}칸이 {name}에 없는 타일을 씁니다</translation>
    </message>
    <message>
      <source>{count} change</source>
      <translation>바꾸기 {count}번</translation>
    </message>
    <message>
      <source>{count} changes</source>
      <translation>바꾸기 {count}번</translation>
    </message>
    <message>
      <source>{count} conflict is red on the map. Tick it to take theirs in place of yours.</source>
      <translation>충돌 {count}건이 맵에 빨간색으로 표시됩니다. 체크하면 내 것 대신 저쪽 것을 사용합니다.</translation>
    </message>
    <message>
      <source>{count} conflicts are red on the map. Tick one to take theirs in place of yours.</source>
      <translation>충돌 {count}건이 맵에 빨간색으로 표시됩니다. 체크하면 내 것 대신 저쪽 것을 사용합니다.</translation>
    </message>
    <message>
      <source>{count} control character cannot be written in a Tiled map, and became �</source>
      <translation>제어 문자 {count}개는 Tiled 맵에 쓸 수 없어 �(으)로 바뀌었습니다</translation>
    </message>
    <message>
      <source>{count} control characters cannot be written in a Tiled map, and became �</source>
      <translation>제어 문자 {count}개는 Tiled 맵에 쓸 수 없어 �(으)로 바뀌었습니다</translation>
    </message>
    <message>
      <source>{count} goal</source>
      <translation>목표 {count}개</translation>
    </message>
    <message>
      <source>{count} goals</source>
      <translation>목표 {count}개</translation>
    </message>
    <message>
      <source>{count} hidden object was left out</source>
      <translation>숨긴 개체 {count}개를 제외했습니다</translation>
    </message>
    <message>
      <source>{count} hidden objects were left out</source>
      <translation>숨긴 개체 {count}개를 제외했습니다</translation>
    </message>
    <message>
      <source>{count} level</source>
      <translation>레벨 {count}개</translation>
    </message>
    <message>
      <source>{count} level counts as solved by you</source>
      <translation>레벨 {count}개를 내가 푼 것으로 칩니다</translation>
    </message>
    <message>
      <source>{count} level loses this type.</source>
      <translation>레벨 {count}개가 이 유형을 잃습니다.</translation>
    </message>
    <message>
      <source>{count} levels</source>
      <translation>레벨 {count}개</translation>
    </message>
    <message>
      <source>{count} levels count as solved by you</source>
      <translation>레벨 {count}개를 내가 푼 것으로 칩니다</translation>
    </message>
    <message>
      <source>{count} levels lose this type.</source>
      <translation>레벨 {count}개가 이 유형을 잃습니다.</translation>
    </message>
    <message>
      <source>{count} locked door or gate becomes a plain door. Lock it in the tabletop.</source>
      <translation>잠긴 문이나 창살문 {count}개가 보통 문이 됩니다. 테이블톱에서 잠그세요.</translation>
    </message>
    <message>
      <source>{count} locked doors and gates become plain doors. Lock them in the tabletop.</source>
      <translation>잠긴 문과 창살문 {count}개가 보통 문이 됩니다. 테이블톱에서 잠그세요.</translation>
    </message>
    <message>
      <source>{count} loop</source>
      <translation>순환로 {count}개</translation>
    </message>
    <message>
      <source>{count} loops</source>
      <translation>순환로 {count}개</translation>
    </message>
    <message>
      <source>{count} more drop has no way back</source>
      <translation>돌아올 수 없는 낭떠러지가 {count}곳 더 있습니다</translation>
    </message>
    <message>
      <source>{count} more drops have no way back</source>
      <translation>돌아올 수 없는 낭떠러지가 {count}곳 더 있습니다</translation>
    </message>
    <message>
      <source>{count} more object floats</source>
      <translation>개체 {count}개가 더 떠 있습니다</translation>
    </message>
    <message>
      <source>{count} more objects float</source>
      <translation>개체 {count}개가 더 떠 있습니다</translation>
    </message>
    <message>
      <source>{count} more pair intersects</source>
      <translation>그 밖에 {count}쌍이 겹칩니다</translation>
    </message>
    <message>
      <source>{count} more pairs intersect</source>
      <translation>그 밖에 {count}쌍이 겹칩니다</translation>
    </message>
    <message>
      <source>{count} more place cannot be reached</source>
      <translation>갈 수 없는 곳이 {count}군데 더 있습니다</translation>
    </message>
    <message>
      <source>{count} more places cannot be reached</source>
      <translation>갈 수 없는 곳이 {count}군데 더 있습니다</translation>
    </message>
    <message>
      <source>{count} move</source>
      <translation>이동 {count}회</translation>
    </message>
    <message>
      <source>{count} moves</source>
      <translation>이동 {count}회</translation>
    </message>
    <message>
      <source>{count} names fall on tile {tile}, and only “{name}” shows</source>
      <translation>{tile}번 타일에 이름 {count}개가 겹쳐 “{name}”만 표시됩니다</translation>
    </message>
    <message>
      <source>{count} note</source>
      <translation>참고 {count}개</translation>
    </message>
    <message>
      <source>{count} notes</source>
      <translation>참고 {count}개</translation>
    </message>
    <message>
      <source>{count} object is outside the scene</source>
      <translation>개체 {count}개가 장면 밖에 있습니다</translation>
    </message>
    <message>
      <source>{count} objects are outside the scene</source>
      <translation>개체 {count}개가 장면 밖에 있습니다</translation>
    </message>
    <message>
      <source>{count} painted tile is off the map; it returns if the map grows</source>
      <translation>칠한 타일 {count}개가 맵 밖에 있습니다. 맵을 키우면 다시 나타납니다</translation>
    </message>
    <message>
      <source>{count} painted tiles are off the map; they return if the map grows</source>
      <translation>칠한 타일 {count}개가 맵 밖에 있습니다. 맵을 키우면 다시 나타납니다</translation>
    </message>
    <message>
      <source>{count} plates, darker under the sea. Arrows show how they move</source>
      <translation>판 {count}개. 바다 밑은 더 어둡고, 화살표는 움직이는 방향입니다</translation>
    </message>
    <message>
      <source>{count} problem</source>
      <translation>문제 {count}개</translation>
    </message>
    <message>
      <source>{count} problems</source>
      <translation>문제 {count}개</translation>
    </message>
    <message>
      <source>{count} push</source>
      <translation>밀기 {count}회</translation>
    </message>
    <message>
      <source>{count} push to go.</source>
      <translation>밀기 {count}회 남았습니다.</translation>
    </message>
    <message>
      <source>{count} pushes</source>
      <translation>밀기 {count}회</translation>
    </message>
    <message>
      <source>{count} pushes to go.</source>
      <translation>밀기 {count}회 남았습니다.</translation>
    </message>
    <message>
      <source>{count} room</source>
      <translation>방 {count}개</translation>
    </message>
    <message>
      <source>{count} rooms</source>
      <translation>방 {count}개</translation>
    </message>
    <message>
      <source>{count} rule</source>
      <translation>규칙 {count}개</translation>
    </message>
    <message>
      <source>{count} rules</source>
      <translation>규칙 {count}개</translation>
    </message>
    <message>
      <source>{count} secret door is written as wall. Add it in the tabletop.</source>
      <translation>비밀 문 {count}개를 벽으로 썼습니다. 테이블톱에서 추가하세요.</translation>
    </message>
    <message>
      <source>{count} secret doors are written as wall. Add them in the tabletop.</source>
      <translation>비밀 문 {count}개를 벽으로 썼습니다. 테이블톱에서 추가하세요.</translation>
    </message>
    <message>
      <source>{count} shape became a rectangular zone</source>
      <translation>도형 {count}개가 사각형 구역이 되었습니다</translation>
    </message>
    <message>
      <source>{count} shapes became rectangular zones</source>
      <translation>도형 {count}개가 사각형 구역이 되었습니다</translation>
    </message>
    <message>
      <source>{count} sprite was added.</source>
      <translation>스프라이트 {count}개를 추가했습니다.</translation>
    </message>
    <message>
      <source>{count} sprites were added.</source>
      <translation>스프라이트 {count}개를 추가했습니다.</translation>
    </message>
    <message>
      <source>{count} start is on another player's land</source>
      <translation>시작 지점 {count}곳이 다른 플레이어의 땅에 있습니다</translation>
    </message>
    <message>
      <source>{count} starts are on other players' land</source>
      <translation>시작 지점 {count}곳이 다른 플레이어의 땅에 있습니다</translation>
    </message>
    <message>
      <source>{count} step</source>
      <translation>{count}걸음</translation>
    </message>
    <message>
      <source>{count} step to tile {tile}</source>
      <translation>{tile}번 타일까지 {count}걸음</translation>
    </message>
    <message>
      <source>{count} steps</source>
      <translation>{count}걸음</translation>
    </message>
    <message>
      <source>{count} steps to tile {tile}</source>
      <translation>{tile}번 타일까지 {count}걸음</translation>
    </message>
    <message>
      <source>{count} thing that players do not see is left out. The PDF's key has it.</source>
      <translation>플레이어에게 보이지 않는 사물 {count}개는 뺍니다. PDF의 해설에 있습니다.</translation>
    </message>
    <message>
      <source>{count} things that players do not see are left out. The PDF's key has them.</source>
      <translation>플레이어에게 보이지 않는 사물 {count}개는 뺍니다. PDF의 해설에 있습니다.</translation>
    </message>
    <message>
      <source>{count} tile at {x}, {y} cannot be reached</source>
      <translation>{x}, {y}의 타일 {count}개에 갈 수 없습니다</translation>
    </message>
    <message>
      <source>{count} tile has no picture and was left out</source>
      <translation>그림이 없는 타일 {count}개를 제외했습니다</translation>
    </message>
    <message>
      <source>{count} tile lies outside the scene, and is not shown</source>
      <translation>타일 {count}개가 장면 밖에 있어 표시되지 않습니다</translation>
    </message>
    <message>
      <source>{count} tile of {tilesets} on {layer} is no terrain, and is kept as art</source>
      <translation>{layer}에 있는 {tilesets}의 타일 {count}개는 지형이 아니어서 그림으로 유지됩니다</translation>
    </message>
    <message>
      <source>{count} tile: cost {cost:g}, value {value:g}</source>
      <translation>타일 {count}개: 비용 {cost:g}, 가치 {value:g}</translation>
    </message>
    <message>
      <source>{count} tiles from {x}, {y} cannot be reached</source>
      <translation>{x}, {y}부터 타일 {count}개에 갈 수 없습니다</translation>
    </message>
    <message>
      <source>{count} tiles have no picture and were left out</source>
      <translation>그림이 없는 타일 {count}개를 제외했습니다</translation>
    </message>
    <message>
      <source>{count} tiles lie outside the scene, and are not shown</source>
      <translation>타일 {count}개가 장면 밖에 있어 표시되지 않습니다</translation>
    </message>
    <message>
      <source>{count} tiles of {tilesets} on {layer} are no terrain, and are kept as art</source>
      <translation>{layer}에 있는 {tilesets}의 타일 {count}개는 지형이 아니어서 그림으로 유지됩니다</translation>
    </message>
    <message>
      <source>{count} tiles: cost {cost:g}, value {value:g}</source>
      <translation>타일 {count}개: 비용 {cost:g}, 가치 {value:g}</translation>
    </message>
    <message>
      <source>{door} can leave the goal out of reach ({via})</source>
      <translation>{door}: 지나가면 목표에 도달하지 못할 수 있습니다 ({via})</translation>
    </message>
    <message>
      <source>{door} cannot be walked to</source>
      <translation>{door}: 걸어서 갈 수 없습니다</translation>
    </message>
    <message>
      <source>{door} finds no place to land on</source>
      <translation>{door}: 도착할 지점이 없습니다</translation>
    </message>
    <message>
      <source>{door} finds no place “{place}” there</source>
      <translation>{door}: 그 맵에 “{place}” 지점이 없습니다</translation>
    </message>
    <message>
      <source>{door} is open only where that map has a wall</source>
      <translation>{door}: 맞은편이 벽인 곳만 열려 있습니다</translation>
    </message>
    <message>
      <source>{door} lands at ({x}, {y}), off its {w}×{h} cells</source>
      <translation>{door}: {w}×{h}칸을 벗어난 ({x}, {y})에 도착합니다</translation>
    </message>
    <message>
      <source>{door} lands in a wall from {count} cell</source>
      <translation>{door}: {count}칸에서 벽 속에 도착합니다</translation>
    </message>
    <message>
      <source>{door} lands in a wall from {count} cells</source>
      <translation>{door}: {count}칸에서 벽 속에 도착합니다</translation>
    </message>
    <message>
      <source>{door} lands in a wall, at ({x}, {y})</source>
      <translation>{door}: 벽 속인 ({x}, {y})에 도착합니다</translation>
    </message>
    <message>
      <source>{door} lands on another door, to {map}</source>
      <translation>{door}: {map}(으)로 가는 다른 문 위에 도착합니다</translation>
    </message>
    <message>
      <source>{door} leads nowhere</source>
      <translation>{door}: 어디로도 이어지지 않습니다</translation>
    </message>
    <message>
      <source>{door} leads to a place with no way back ({via})</source>
      <translation>{door}: 돌아올 수 없는 곳으로 이어집니다 ({via})</translation>
    </message>
    <message>
      <source>{door} names no map</source>
      <translation>{door}: 그런 맵이 없습니다</translation>
    </message>
    <message>
      <source>{door} names no map; is {like} meant?</source>
      <translation>{door}: 그런 맵이 없습니다. {like}을(를) 뜻한 것인가요?</translation>
    </message>
    <message>
      <source>{door} stands in a wall</source>
      <translation>{door}: 벽 속에 있습니다</translation>
    </message>
    <message>
      <source>{encoding} cannot hold “{character}”, so the file must move to UTF-8.</source>
      <translation>{encoding} 인코딩에는 “{character}” 문자를 담을 수 없어 파일을 UTF-8로 바꿔야 합니다.</translation>
    </message>
    <message>
      <source>{encoding} was only a guess, so “{text}” is not saved in it: the file moves to UTF-8. If its older text looks wrong, choose the right encoding first.</source>
      <translation>{encoding}은(는) 추측한 인코딩이므로 “{text}”을(를) 그 인코딩으로 저장하지 않고 파일을 UTF-8로 바꿉니다. 기존 글자가 깨져 보이면 먼저 올바른 인코딩을 고르세요.</translation>
    </message>
    <message>
      <source>{faces:,} tiles = {hexagons:,} hexagons + {pentagons} pentagons   ·   V − E + F = {vertices:,} − {edges:,} + {faces:,} = {euler}</source>
      <translation>타일 {faces:,} = 육각형 {hexagons:,} + 오각형 {pentagons}   ·   V − E + F = {vertices:,} − {edges:,} + {faces:,} = {euler}</translation>
    </message>
    <message>
      <source>{figures}; a river adds {value:g}</source>
      <translation>{figures}; 강이 있으면 +{value:g}</translation>
    </message>
    <message>
      <source>{first} and {second} intersect</source>
      <translation>서로 겹침: {first}, {second}</translation>
    </message>
    <message>
      <source>{first} and {second} run into each other after {seconds:,.1f} s</source>
      <translation>{seconds:,.1f}초 뒤에 서로 충돌: {first}, {second}</translation>
    </message>
    <message>
      <source>{first} {second}</source>
      <translation>{first} {second}</translation>
    </message>
    <message>
      <source>{first}, then {second}</source>
      <translation>{first}, 이어서 {second}</translation>
    </message>
    <message>
      <source>{first}, {second}</source>
      <translation>{first}, {second}</translation>
    </message>
    <message>
      <source>{floor}, sheet {name}. Print at 100%, and lay the sheets so that the crosses meet.</source>
      <translation>{floor}, {name} 용지. 100% 크기로 인쇄하고 십자 표시가 만나도록 놓으세요.</translation>
    </message>
    <message>
      <source>{keys} runs {command}.</source>
      <translation>{keys} 키는 “{command}” 명령에 사용 중입니다.</translation>
    </message>
    <message>
      <source>{key} is behind a lock that cannot be opened</source>
      <translation>열 수 없는 자물쇠 뒤에 있음: {key}</translation>
    </message>
    <message>
      <source>{key} is behind its own lock</source>
      <translation>자기가 여는 자물쇠 뒤에 있음: {key}</translation>
    </message>
    <message>
      <source>{key} is missing here</source>
      <translation>여기에 {key}이(가) 없습니다</translation>
    </message>
    <message>
      <source>{key} is not known here; is {like} meant?</source>
      <translation>여기서는 {key}을(를) 쓸 수 없습니다. {like}을(를) 뜻한 것인가요?</translation>
    </message>
    <message>
      <source>{key} is not known here; use {keys}</source>
      <translation>여기서는 {key}을(를) 쓸 수 없습니다. 쓸 수 있는 키: {keys}</translation>
    </message>
    <message>
      <source>{key} must be numbers, such as "{like}"</source>
      <translation>{key}은(는) "{like}" 같은 숫자여야 합니다</translation>
    </message>
    <message>
      <source>{key} must be one of {choices}</source>
      <translation>{key}은(는) 다음 중 하나여야 합니다: {choices}</translation>
    </message>
    <message>
      <source>{key} must be text in quotes</source>
      <translation>{key}은(는) 따옴표로 묶은 텍스트여야 합니다</translation>
    </message>
    <message>
      <source>{key} must be true or false</source>
      <translation>{key}은(는) true 또는 false여야 합니다</translation>
    </message>
    <message>
      <source>{key} must stand above the first [[table]]</source>
      <translation>{key}은(는) 첫 [[table]]보다 위에 있어야 합니다</translation>
    </message>
    <message>
      <source>{key} opens nothing</source>
      <translation>아무것도 열지 않음: {key}</translation>
    </message>
    <message>
      <source>{key}, its lock and the start lie as little as {count} steps apart, and you wish for {wanted}.</source>
      <translation>{key}, 그 자물쇠, 시작 사이가 가깝게는 {count}걸음입니다. 희망은 {wanted}걸음입니다.</translation>
    </message>
    <message>
      <source>{kind} example</source>
      <translation>{kind} 예제</translation>
    </message>
    <message>
      <source>{kind} {number}</source>
      <translation>{kind} {number}</translation>
    </message>
    <message>
      <source>{land}; {count:,} not owned</source>
      <translation>{land}, 소유자 없음 {count:,}개</translation>
    </message>
    <message>
      <source>{letter} is not one of {letters}</source>
      <translation>{letter} 문자는 {letters} 중 하나가 아닙니다</translation>
    </message>
    <message>
      <source>{levels}: {solvable} solvable, {unsolvable} unsolvable, {won} solved by me</source>
      <translation>{levels}: 풀 수 있음 {solvable}, 풀 수 없음 {unsolvable}, 내가 풂 {won}</translation>
    </message>
    <message>
      <source>{level} has tiles from LDtk's own icons, which are left out</source>
      <translation>{level}에 있는 LDtk 내장 아이콘 타일은 제외됩니다</translation>
    </message>
    <message>
      <source>{lines}, {changes}</source>
      <translation>{lines}, {changes}</translation>
    </message>
    <message>
      <source>{low} ({least}) must not be more than {high} ({most})</source>
      <translation>{low} 값({least})은 {high} 값({most})보다 클 수 없습니다</translation>
    </message>
    <message>
      <source>{low} to {high} °C</source>
      <translation>{low}~{high} °C</translation>
    </message>
    <message>
      <source>{mover} meets a cliff on its path</source>
      <translation>경로에 절벽이 있습니다: {mover}</translation>
    </message>
    <message>
      <source>{mover} runs into {obstacle} on its path</source>
      <translation>경로에서 충돌: {mover} → {obstacle}</translation>
    </message>
    <message>
      <source>{moves} / {pushes}</source>
      <translation>{moves} / {pushes}</translation>
    </message>
    <message>
      <source>{moves}, {pushes}</source>
      <translation>{moves}, {pushes}</translation>
    </message>
    <message>
      <source>{name} already exists.</source>
      <translation>{name} 파일이 이미 있습니다.</translation>
    </message>
    <message>
      <source>{name} cannot be opened.</source>
      <translation>{name} 파일을 열 수 없습니다.</translation>
    </message>
    <message>
      <source>{name} could not be opened.</source>
      <translation>{name}을(를) 열 수 없습니다.</translation>
    </message>
    <message>
      <source>{name} has no character of its own, and is written as {symbol}</source>
      <translation>{name}에는 고유 문자가 없어 {symbol}(으)로 씁니다</translation>
    </message>
    <message>
      <source>{name} has {count} ways, and its walls have space for {most}. Make it larger</source>
      <translation>{name}에는 길이 {count}개인데 벽에는 {most}개만 들어갑니다. 방을 키우세요</translation>
    </message>
    <message>
      <source>{name} has {count} ways, and none of its templates has so many doorways</source>
      <translation>{name}에는 길이 {count}개인데 출입구가 그만큼 있는 템플릿이 없습니다</translation>
    </message>
    <message>
      <source>{name} is built in, and cannot be removed</source>
      <translation>{name}은(는) 기본 항목이라 제거할 수 없습니다</translation>
    </message>
    <message>
      <source>{name} is left over from an earlier export, and is read alone</source>
      <translation>{name}은(는) 이전 내보내기에서 남은 파일이므로 단독으로 읽습니다</translation>
    </message>
    <message>
      <source>{name} is neither dice such as 2d6+1 nor a table</source>
      <translation>{name}은(는) 2d6+1 같은 주사위도, 표도 아닙니다</translation>
    </message>
    <message>
      <source>{name} is not a type that can be put here; these are: {names}</source>
      <translation>{name}은(는) 여기에 놓을 수 있는 유형이 아닙니다. 가능한 유형: {names}</translation>
    </message>
    <message>
      <source>{name} is not in the table, which has: {names}</source>
      <translation>{name}이(가) 표에 없습니다. 표에 있는 것: {names}</translation>
    </message>
    <message>
      <source>{name} is of another document, and is left out</source>
      <translation>{name}은(는) 다른 문서의 것이어서 제외합니다</translation>
    </message>
    <message>
      <source>{name} is pinned on floor {floor}, and the plan puts it on another. Unpin it</source>
      <translation>{name}이(가) {floor}층에 고정되어 있는데 구상도에서는 다른 층에 있습니다. 고정을 푸세요</translation>
    </message>
    <message>
      <source>{name} is too small for all that it holds</source>
      <translation>{name}이(가) 내용물을 모두 담기에는 너무 작습니다</translation>
    </message>
    <message>
      <source>{name} lacks a key that the plan gives it</source>
      <translation>{name}에 구상도가 정한 열쇠가 없습니다</translation>
    </message>
    <message>
      <source>{name} lacks the size or shape that the plan gives it</source>
      <translation>{name}의 크기나 모양이 구상도와 다릅니다</translation>
    </message>
    <message>
      <source>{name} lacks what the plan puts in it: {types}</source>
      <translation>{name}에 계획에서 정한 것이 없습니다: {types}</translation>
    </message>
    <message>
      <source>{name} leads to tile {tile}, which has no place</source>
      <translation>{name}이(가) 가리키는 타일 {tile}에 장소가 없습니다</translation>
    </message>
    <message>
      <source>{name} must be {allowed}, not {value}</source>
      <translation>{name} 값이 잘못되었습니다({value}). 허용되는 값: {allowed}</translation>
    </message>
    <message>
      <source>{name} must be {wanted}, not {value}</source>
      <translation>{name}은(는) {value}이(가) 아니라 {wanted}이어야 합니다</translation>
    </message>
    <message>
      <source>{name} shows no tiles to learn from</source>
      <translation>{name}에는 배울 타일이 없습니다</translation>
    </message>
    <message>
      <source>{name} was changed by another program.</source>
      <translation>다른 프로그램이 {name} 파일을 변경했습니다.</translation>
    </message>
    <message>
      <source>{name} was not exported.</source>
      <translation>{name} 파일을 내보내지 못했습니다.</translation>
    </message>
    <message>
      <source>{name} was not imported.</source>
      <translation>{name} 파일을 가져오지 못했습니다.</translation>
    </message>
    <message>
      <source>{name} was not printed.</source>
      <translation>{name}을(를) 인쇄하지 못했습니다.</translation>
    </message>
    <message>
      <source>{name} was not saved. Your work is still here.</source>
      <translation>{name} 파일을 저장하지 못했습니다. 작업 내용은 그대로 남아 있습니다.</translation>
    </message>
    <message>
      <source>{name}: adds {value:g}</source>
      <translation>{name}: 가치 +{value:g}</translation>
    </message>
    <message>
      <source>{name}: cliff</source>
      <translation>{name}: 절벽</translation>
    </message>
    <message>
      <source>{name}: ramp</source>
      <translation>{name}: 경사로</translation>
    </message>
    <message>
      <source>{name}: value {value:g}, cost {cost:g}</source>
      <translation>{name}: 가치 {value:g}, 비용 {cost:g}</translation>
    </message>
    <message>
      <source>{name}…</source>
      <translation>{name}…</translation>
    </message>
    <message>
      <source>{number} of {count}</source>
      <translation>{count}개 중 {number}번째</translation>
    </message>
    <message>
      <source>{number} · same as level {other}</source>
      <translation>{number} · {other}번 레벨과 같음</translation>
    </message>
    <message>
      <source>{one} – {other}</source>
      <translation>{one} – {other}</translation>
    </message>
    <message>
      <source>{outcome} after {time}: {score}</source>
      <translation>{time} 만에 {outcome}: {score}</translation>
    </message>
    <message>
      <source>{path} (missing)</source>
      <translation>{path} (없음)</translation>
    </message>
    <message>
      <source>{percent}% of {count}</source>
      <translation>{count}명 중 {percent}%</translation>
    </message>
    <message>
      <source>{player} has won</source>
      <translation>{player} 승리</translation>
    </message>
    <message>
      <source>{player} is alone on a continent, while others share one</source>
      <translation>다른 플레이어들은 대륙을 함께 쓰는데 {player}만 대륙에 혼자 있습니다</translation>
    </message>
    <message>
      <source>{price}. Too few coins; T ends the turn</source>
      <translation>{price}. 동전이 모자랍니다. T를 누르면 차례를 넘깁니다</translation>
    </message>
    <message>
      <source>{pushes}, {moves}</source>
      <translation>{pushes}, {moves}</translation>
    </message>
    <message>
      <source>{rated} of {count} rated</source>
      <translation>{count}개 중 {rated}개 평가됨</translation>
    </message>
    <message>
      <source>{resolved:,} of {count:,} doors resolve</source>
      <translation>문 {count:,}개 중 {resolved:,}개 연결됨</translation>
    </message>
    <message>
      <source>{resource} is not within reach of {player}</source>
      <translation>{player}의 도달 범위 안에 {resource}이(가) 없습니다</translation>
    </message>
    <message>
      <source>{score}
{lines}, {changes}</source>
      <translation>{score}
{lines}, {changes}</translation>
    </message>
    <message>
      <source>{seconds} s</source>
      <translation>{seconds}초</translation>
    </message>
    <message>
      <source>{setting} of {name}</source>
      <translation>{name}의 {setting}</translation>
    </message>
    <message>
      <source>{share:.0%} of the mean</source>
      <translation>평균의 {share:.0%}</translation>
    </message>
    <message>
      <source>{side} of {room}</source>
      <translation>{room}번의 {side}</translation>
    </message>
    <message>
      <source>{solved} of {total} solved</source>
      <translation>{total}개 중 {solved}개 해결</translation>
    </message>
    <message>
      <source>{sort} {id}</source>
      <translation>{sort} {id}</translation>
    </message>
    <message>
      <source>{sort}, id {id}</source>
      <translation>{sort}, ID {id}</translation>
    </message>
    <message>
      <source>{stage}: {done} of {all}</source>
      <translation>{stage}: {done}/{all}</translation>
    </message>
    <message>
      <source>{steps}, at a cost of {cost:g}</source>
      <translation>{steps}, 비용 {cost:g}</translation>
    </message>
    <message>
      <source>{terrain}: you need {item}.</source>
      <translation>{terrain}: {item}이(가) 필요합니다.</translation>
    </message>
    <message>
      <source>{text}</source>
      <translation>{text}</translation>
    </message>
    <message>
      <source>{thing} (one way)</source>
      <translation>{thing}(일방통행)</translation>
    </message>
    <message>
      <source>{thing} (secret)</source>
      <translation>{thing} (비밀)</translation>
    </message>
    <message>
      <source>{thing} (start)</source>
      <translation>{thing}(시작)</translation>
    </message>
    <message>
      <source>{thing} (takes {count} to open)</source>
      <translation>{thing} (여는 데 {count}개 필요)</translation>
    </message>
    <message>
      <source>{thing} can be walked around</source>
      <translation>{thing}을(를) 우회할 수 있습니다</translation>
    </message>
    <message>
      <source>{thing} to {where}</source>
      <translation>{where}(으)로 가는 {thing}</translation>
    </message>
    <message>
      <source>{thing} {number}</source>
      <translation>{thing} {number}</translation>
    </message>
    <message>
      <source>{thing} × {count}</source>
      <translation>{thing} × {count}</translation>
    </message>
    <message>
      <source>{thing}: this leads nowhere.</source>
      <translation>{thing}: 어디로도 이어지지 않습니다.</translation>
    </message>
    <message>
      <source>{title} (copy)</source>
      <translation>{title} (사본)</translation>
    </message>
    <message>
      <source>{title} after move {move}</source>
      <translation>{title} ({move}번째 이동 후)</translation>
    </message>
    <message>
      <source>{title} at {x}, {y}, height {height:g}</source>
      <translation>{title} ({x}, {y}), 높이 {height:g}</translation>
    </message>
    <message>
      <source>{title} floats in the air</source>
      <translation>{title}이(가) 공중에 떠 있습니다</translation>
    </message>
    <message>
      <source>{title} has nowhere to stand</source>
      <translation>{title}이(가) 설 곳이 없습니다</translation>
    </message>
    <message>
      <source>{title} is inside the ground</source>
      <translation>지면 속에 묻혀 있습니다: {title}</translation>
    </message>
    <message>
      <source>{title}, in the selection</source>
      <translation>{title} (선택 영역 안)</translation>
    </message>
    <message>
      <source>{title}, {field}</source>
      <translation>{title}, {field}</translation>
    </message>
    <message>
      <source>{title}: added</source>
      <translation>{title}: 추가됨</translation>
    </message>
    <message>
      <source>{title}: changed</source>
      <translation>{title}: 변경됨</translation>
    </message>
    <message>
      <source>{title}: changed here, removed there</source>
      <translation>{title}: 여기서는 변경, 저쪽에서는 삭제됨</translation>
    </message>
    <message>
      <source>{title}: changed on both sides</source>
      <translation>{title}: 양쪽에서 변경됨</translation>
    </message>
    <message>
      <source>{title}: removed</source>
      <translation>{title}: 삭제됨</translation>
    </message>
    <message>
      <source>{title}: removed here, changed there</source>
      <translation>{title}: 여기서는 삭제, 저쪽에서는 변경됨</translation>
    </message>
    <message>
      <source>{title}: the field {field} refers to something that has been deleted</source>
      <translation>{title}: {field} 필드가 삭제된 대상을 가리킵니다</translation>
    </message>
    <message>
      <source>{type}, id {id}</source>
      <translation>{type}, ID {id}</translation>
    </message>
    <message>
      <source>{value} does not have the form that is needed here</source>
      <translation>{value}은(는) 여기에 필요한 형식이 아닙니다</translation>
    </message>
    <message>
      <source>{way} → {room}</source>
      <translation>{way} → {room}</translation>
    </message>
    <message>
      <source>{what} (in {count} map)</source>
      <translation>{what} (맵 {count}개)</translation>
    </message>
    <message>
      <source>{what} (in {count} maps)</source>
      <translation>{what} (맵 {count}개)</translation>
    </message>
    <message>
      <source>{what} (no walk to it was found)</source>
      <translation>{what} (그곳까지 가는 길은 찾지 못함)</translation>
    </message>
    <message>
      <source>{what} (nobody can step on it)</source>
      <translation>{what} (아무도 밟을 수 없음)</translation>
    </message>
    <message>
      <source>{what} (on {count} floors)</source>
      <translation>{what} ({count}개 층)</translation>
    </message>
    <message>
      <source>{what} is {amount:,}; the limit is {limit:,}</source>
      <translation>{what}: {amount:,}. 한도는 {limit:,}입니다</translation>
    </message>
    <message>
      <source>{what}, and {count} more</source>
      <translation>{what} 외 {count}개</translation>
    </message>
    <message>
      <source>{what}. Right-drag turns.</source>
      <translation>{what}. 오른쪽 드래그로 회전.</translation>
    </message>
    <message>
      <source>{what}: {best} has {most:g} and {worst} has {least:g}</source>
      <translation>{what}: {best}의 값은 {most:g}, {worst}의 값은 {least:g}</translation>
    </message>
    <message>
      <source>{what}: {ours} becomes {theirs}</source>
      <translation>{what}: {ours} → {theirs}</translation>
    </message>
    <message>
      <source>{what}: {ours} here, {theirs} there</source>
      <translation>{what}: 여기는 {ours}, 저쪽은 {theirs}</translation>
    </message>
    <message>
      <source>{what}: {thing}</source>
      <translation>{what}: {thing}</translation>
    </message>
    <message>
      <source>{where}, a door to {map}</source>
      <translation>{where}, {map}(으)로 가는 문</translation>
    </message>
    <message>
      <source>{where}, a wall</source>
      <translation>{where}, 벽</translation>
    </message>
    <message>
      <source>{where}: {what}</source>
      <translation>{where}: {what}</translation>
    </message>
    <message>
      <source>{why}. It may still be solvable.</source>
      <translation>{why}. 풀이가 있을 수도 있습니다.</translation>
    </message>
    <message>
      <source>{why}. The new lines count as comments for now</source>
      <translation>{why}. 새 줄은 우선 주석으로 둡니다</translation>
    </message>
    <message>
      <source>{words} has a brace without its partner; write it twice to print it</source>
      <translation>{words}에 짝이 없는 중괄호가 있습니다. 그대로 출력하려면 두 번 쓰세요</translation>
    </message>
    <message>
      <source>{words} has braces within braces; make the choices a table of their own</source>
      <translation>{words}에 중괄호가 겹쳐 있습니다. 선택지를 별도의 표로 만드세요</translation>
    </message>
    <message>
      <source>“{cell}” is not a number</source>
      <translation>“{cell}”은(는) 숫자가 아닙니다</translation>
    </message>
    <message>
      <source>“{cell}” is not a whole number</source>
      <translation>“{cell}”은(는) 정수가 아닙니다</translation>
    </message>
    <message>
      <source>“{character}” is not one of # @ + $ * . and space</source>
      <translation>“{character}” 문자는 # @ + $ * . 및 공백 중 하나가 아닙니다</translation>
    </message>
    <message>
      <source>“{line}” is not in one of the four forms of an intent</source>
      <translation>“{line}”은(는) 의도의 네 가지 형식에 맞지 않습니다</translation>
    </message>
    <message>
      <source>“{name}” cannot be walked to</source>
      <translation>“{name}”까지 걸어서 갈 수 없습니다</translation>
    </message>
    <message>
      <source>“{name}” needs the key “{key}”, which no map has</source>
      <translation>“{name}”에 필요한 열쇠 “{key}”이(가) 어느 맵에도 없습니다</translation>
    </message>
    <message>
      <source>…and {count} more</source>
      <translation>…외 {count}개</translation>
    </message>
  </context>
</TS>
