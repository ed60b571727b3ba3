//! Every built-in of the engine. Names that begin with `$` are what the compiler lowers syntax to.

use clix_compiler::ir::Effects;
use clix_compiler::tiler::{Choice, pack_coord};
use clix_compiler::{Access, Builtin};
use clix_vm::{Flow, Heap, LayoutId, Ref, Result, Slot};
use clix_world::{Cell, Grid, Ground, NEIGHBORS, Object, SURROUNDINGS, Search};

use super::values::{Coord, IntoFlow, Value};
use super::{boards, builtins, ending, picks, seats, secrets, speech};
use crate::host::Host;
use crate::state::{root, step};
use crate::view::looks::Painted;
use crate::{Viewers, rules, words};

const fn direction(dx: i32, dy: i32) -> Access {
    Access::Const(pack_coord(dx, dy) as i64)
}

builtins! {
    for Host<'_, '_>, |host, heap|

    direct {
        /// The board that `board(width, height)` made.
        "Board board" => Access::Const(Grid::MAIN.0 as i64);
        /// The name of the turn being played; in `end`, of the one just played.
        "seat me" => Access::Global(root::ME);
        /// The round, counting from 1.
        "int round" => Access::Global(root::ROUND);
        /// The text of the button that the last pick was answered with, or `''`.
        "string picked" => Access::Global(root::PICKED);
        /// Every seat and the spectators, for `visibleTo` and `knownTo`.
        "string[] everyone" => Access::Global(root::EVERYONE);
        /// `(-1, 0)`.
        "coord left" => direction(-1, 0);
        /// `(1, 0)`.
        "coord right" => direction(1, 0);
        /// `(0, -1)`.
        "coord up" => direction(0, -1);
        /// `(0, 1)`.
        "coord down" => direction(0, 1);
        /// The tile that it is on, or null.
        "Tile piece.tile" => Access::Field(Object::CELL);
        /// The piece that moves.
        "piece Move.piece" => Access::Field(step::PIECE);
        /// Where it starts; null for a piece that is on no board.
        "Tile Move.from" => Access::Field(step::FROM);
        /// Where it ends.
        "Tile Move.to" => Access::Field(step::TO);
        "int Move.$rule" => Access::Field(step::RULE);
        "piece piece.$next" => Access::Field(Object::NEXT);
        "long piece.$serial" => Access::Field(Object::SERIAL);
        "string piece.$player" => Access::Field(Object::OWNER);
        "Tile $captured" => Access::Global(root::CAPTURED);
        "bool $askAgain" => Access::Global(root::AGAIN);
    }

    queries {
        /// The next seat after `me`.
        opponent "seat opponent" | | seats::opponent(host.game, heap);
        /// The number of steps between two places, without diagonals.
        distance "int distance(place a, place b)" |a: Cell, b: Cell| (a.x() - b.x()).abs() + (a.y() - b.y()).abs();

        /// Its column.
        coord_x "int coord.x" |coord: Coord| coord.0;
        /// Its row.
        coord_y "int coord.y" |coord: Coord| coord.1;
        coord "coord $coord" |x: i32, y: i32| (x, y);
        add_coords "coord $addCoords" |a: Coord, b: Coord| (a.0.wrapping_add(b.0), a.1.wrapping_add(b.1));
        subtract_coords "coord $subtractCoords" |a: Coord, b: Coord| (a.0.wrapping_sub(b.0), a.1.wrapping_sub(b.1));
        coord_of "coord $coordOf" |tile: Cell| (tile.x(), tile.y());

        /// How many columns it has.
        width "int Board.width" |board: Grid| board.width(heap);
        /// How many rows it has.
        height "int Board.height" |board: Grid| board.height(heap);
        /// Whether the tile at that place exists and has no piece.
        is_empty_at "bool Board.isEmpty(int x, int y)" |board: Grid, x: i32, y: i32| boards::is_empty(heap, board.cell(heap, x, y));
        tile_at "Tile $tileAt" |board: Grid, x: i32, y: i32| board.cell(heap, x, y);
        tile_of "Tile $tileOf" |board: Grid, at: Coord| board.cell(heap, at.0, at.1);
        first_tile "Tile $firstTile" |board: Grid| Some(board.cell(heap, 0, 0)).filter(|tile| tile.exists());
        next_tile "Tile $nextTile" |tile: Slot| Cell(tile).next(heap);
        first_empty "Tile $firstEmpty" |board: Grid| board.cell(heap, 0, 0).seek(heap, false)?;
        next_empty "Tile $nextEmpty" |tile: Slot| Cell(tile).next(heap).seek(heap, false)?;

        /// Its column, from 0 at the left.
        tile_x "int Tile.x" |tile: Cell| tile.x();
        /// Its row, from 0 at the top.
        tile_y "int Tile.y" |tile: Cell| tile.y();
        /// The board that it is on.
        tile_board "Board Tile.board" |tile: Cell| tile.grid();
        /// Whether it is on the board.
        exists "bool Tile.exists" |tile: Slot| Cell(tile).exists();
        /// Whether it exists and has no piece.
        is_empty "bool Tile.isEmpty" |tile: Cell| boards::is_empty(heap, tile);
        /// Its top piece, or null.
        top "piece Tile.piece" |tile: Slot| Cell(tile).top(heap);
        /// The tile that far from it, which may be off the board.
        step "Tile Tile.step(int dx, int dy)" |tile: Cell, dx: i32, dy: i32| tile.step(heap, dx, dy);
        /// The same, by a coord such as `left`.
        step_by "Tile Tile.step(coord offset)" |tile: Cell, by: Coord| tile.step(heap, by.0, by.1);
        record "record $record" |tile: Slot| Cell(tile).ground(heap).map(|ground| ground.0);

        /// Its column, or -1 if it is on no board.
        piece_x "int piece.x" |piece: Object| boards::place_of(heap, piece).0;
        /// Its row, or -1 if it is on no board.
        piece_y "int piece.y" |piece: Object| boards::place_of(heap, piece).1;
        /// The same as `x`.
        get_x "int piece.getX()" |piece: Object| boards::place_of(heap, piece).0;
        /// The same as `y`.
        get_y "int piece.getY()" |piece: Object| boards::place_of(heap, piece).1;
        near "Tile $near" |piece: Object, at: Coord| boards::near(heap, piece, at);
        next_serial "long $nextSerial" | | Object::next_serial(heap);
        first_piece "piece $firstPiece" |layout: Slot| Object::first(heap, LayoutId(layout as u16));
        seek "piece $seek" |start: Option<Object>, field: usize, bits: Slot| Object::seek(heap, start, field, bits)?;
        seek_after "piece $seekAfter" |piece: Object, field: usize, bits: Slot| Object::seek(heap, piece.next(heap), field, bits)?;

        seek_reaching "piece $seekReaching" |start: Option<Object>, field: usize, bits: Slot, to: Slot|
            host.game.rules.seek_reaching(heap, start, (field, bits), Cell(to))?;
        seek_reaching_after "piece $seekReachingAfter" |piece: Object, field: usize, bits: Slot, to: Slot|
            host.game.rules.seek_reaching(heap, piece.next(heap), (field, bits), Cell(to))?;
        first_rule "int $firstRule" |piece: Object, to: Slot| host.game.rules.next_allowing(heap, piece, Cell(to), 0)?;
        next_rule "int $nextRule" |piece: Object, to: Slot, after: usize| host.game.rules.next_allowing(heap, piece, Cell(to), after)?;
        speaking "bool $speaking" | | host.is_speaking(heap);
    }

    natives {
        /// Makes the board called `board`.
        main_board "Board board(int width, int height)" MOVES |width: i32, height: i32| boards::create(heap, width, height, None)?;
        /// Makes another board.
        named_board "Board board(int width, int height, string name)" MOVES
            |width: i32, height: i32, name: Ref| boards::create(heap, width, height, Some(name))?;
        /// The same as `board(width, height)`.
        main_grid "Board grid(int width, int height)" MOVES |width: i32, height: i32| boards::create(heap, width, height, None)?;
        /// The same as `board(width, height, name)`.
        named_grid "Board grid(int width, int height, string name)" MOVES
            |width: i32, height: i32, name: Ref| boards::create(heap, width, height, Some(name))?;
        /// Sets the picture behind `board`.
        background "void background(picture file)" MOVES |file: Ref| Grid::MAIN.set_background(heap, file);

        /// The tiles of a row, written `board.row[y]`.
        row "Tile[] Board.row(int y)" |board: Grid, y: i32| boards::line(heap, board, (0, y), (1, 0))?;
        /// The tiles of a column, written `board.column[x]`.
        column "Tile[] Board.column(int x)" |board: Grid, x: i32| boards::line(heap, board, (x, 0), (0, 1))?;
        /// Whether every tile has a piece.
        is_full "bool Board.isFull" |board: Grid| boards::all(heap, board, true)?;
        /// Whether no tile has a piece.
        is_bare "bool Board.isEmpty" |board: Grid| boards::all(heap, board, false)?;
        /// A number that is equal for equal pieces and attributes on equal tiles.
        key "long Board.key" |board: Grid| boards::key(host.game, heap, board)?;
        /// Every run of that many tiles in a row, a column or a diagonal.
        lines "Tile[][] Board.lines(int length)" |board: Grid, length: i32| boards::lines(heap, board, length)?;
        /// The length of the longest line through the tile whose top pieces share its `player`.
        run "int Board.run(place tile)" |_board: Grid, tile: Slot| boards::run(heap, Cell(tile))?;
        tile_after "Tile $tileAfter" |tile: Slot| Cell(tile).next_anywhere(heap);
        furnish "void $furnish" |tile: Cell, record: Ref| tile.set_ground(heap, Ground(record))?;

        /// Its pieces, from the bottom up.
        pieces "piece[] Tile.pieces" |tile: Cell| boards::stack(heap, tile)?;
        /// Takes its top piece, if any, off the board.
        remove_top "void Tile.removePiece()" MOVES |tile: Cell| tile.top(heap).map_or(Ok(()), |top| top.remove(heap))?;
        /// The tiles from the next one in that direction to the edge.
        ray "Tile[] Tile.ray(int dx, int dy)" |tile: Cell, dx: i32, dy: i32| boards::ray(heap, tile, (dx, dy))?;
        /// The same, by a coord such as `left`.
        ray_by "Tile[] Tile.ray(coord direction)" |tile: Cell, by: Coord| boards::ray(heap, tile, by)?;
        /// The tiles beside it, up to 4.
        neighbors "Tile[] Tile.neighbors" |tile: Cell| boards::beside(heap, tile, &NEIGHBORS)?;
        /// The tiles around it, up to 8.
        around "Tile[] Tile.around" |tile: Cell| boards::beside(heap, tile, &SURROUNDINGS)?;
        /// Its fill, which can be set. `''` is none.
        color "string Tile.color" |tile: Cell| boards::ground_text(heap, tile, Ground::COLOR)?;
        set_color "void Tile.color=(color color)" MOVES |tile: Cell, color: Slot| boards::set_ground_text(heap, tile, Ground::COLOR, color)?;
        /// What is written on it, which can be set.
        text "string Tile.text" |tile: Cell| boards::ground_text(heap, tile, Ground::TEXT)?;
        set_text "void Tile.text=(anything text)" MOVES |tile: Cell, text: Slot| boards::set_ground_text(heap, tile, Ground::TEXT, text)?;
        /// Who sees it and all on it, which can be set. The others see fog.
        tile_viewers "string[] Tile.visibleTo" |tile: Cell| secrets::viewers(host.game, heap, tile.ground(heap).map(|ground| ground.0), Ground::HIDDEN)?;
        set_tile_viewers "void Tile.visibleTo=(string[] seats)" MOVES |tile: Cell, seats: Ref| secrets::set_fog(host, heap, tile, seats)?;
        put "void $put" MOVES |tile: Slot, piece: Option<Object>| boards::put(host, heap, Cell(tile), piece)?;

        /// Puts it on top of what is at that place on its board.
        move_xy "void piece.move(int x, int y)" MOVES |piece: Object, x: i32, y: i32| boards::move_near(host, heap, piece, (x, y))?;
        /// The same, by a coord.
        move_coord "void piece.move(coord place)" MOVES |piece: Object, at: Coord| boards::move_near(host, heap, piece, at)?;
        /// The same, by a tile of any board.
        move_tile "void piece.move(Tile tile)" MOVES |piece: Object, tile: Slot| secrets::move_piece(host, heap, piece, Cell(tile))?;
        /// Moves it so many steps `left`, `right`, `up` or `down`.
        move_by "void piece.move(coord direction, int steps)" MOVES |piece: Object, by: Coord, steps: i32| boards::move_by(host, heap, piece, by, steps)?;
        /// Moves it to that column.
        set_x "void piece.setX(int x)" MOVES |piece: Object, x: i32| boards::move_along(host, heap, piece, Some(x), None)?;
        /// Moves it to that row.
        set_y "void piece.setY(int y)" MOVES |piece: Object, y: i32| boards::move_along(host, heap, piece, None, Some(y))?;
        assign_x "void piece.x=(int x)" MOVES |piece: Object, x: i32| boards::move_along(host, heap, piece, Some(x), None)?;
        assign_y "void piece.y=(int y)" MOVES |piece: Object, y: i32| boards::move_along(host, heap, piece, None, Some(y))?;
        /// Takes it off the board.
        remove "void piece.remove()" MOVES |piece: Object| piece.remove(heap)?;
        /// Who sees that it exists, which can be set.
        seen_by "string[] piece.visibleTo" |piece: Object| secrets::viewers(host.game, heap, Some(piece.0), Object::HIDDEN)?;
        set_seen_by "void piece.visibleTo=(string[] seats)" MOVES |piece: Object, seats: Ref| secrets::set_viewers(host, heap, piece.0, Object::HIDDEN, seats)?;
        /// Who sees what it is, which can be set. The others see it face down.
        known_to "string[] piece.knownTo" |piece: Object| secrets::viewers(host.game, heap, Some(piece.0), Object::UNKNOWN)?;
        set_known_to "void piece.knownTo=(string[] seats)" MOVES |piece: Object, seats: Ref| secrets::set_viewers(host, heap, piece.0, Object::UNKNOWN, seats)?;

        search_reach "search $searchReach" |from: Cell, budget: i32| Search::start(heap, from, budget, Cell::NULL)?.0;
        search_path "search $searchPath" |from: Cell, to: Cell| Search::start(heap, from, i32::MAX, to)?.0;
        search_on "Tile $searchOn" |search: Ref, cost: i32| Search(search).go_on(heap, cost)?;
        search_result "Tile[] $searchResult" |search: Ref| Search(search).result(heap)?;

        new_moves "Move[] $newMoves" | | heap.new_list(clix_vm::Kind::Ref, 32)?;
        generate "Move[] $generate" |list: Ref, piece: Object| host.game.rules.generate(heap, list, piece)?;
        generate_all "Move[] $generateAll" |list: Ref, seat: Ref| host.game.rules.generate_all(heap, list, seat)?;
        target "void $target" |list: Ref, piece: Object, tile: Slot| rules::add_target(heap, list, piece, Cell(tile))?;
        ray_targets "void $rayTargets" |list: Ref, piece: Object, dx: i32, dy: i32, steps: i32| rules::add_ray(heap, list, piece, (dx, dy), steps)?;
        offer "void $offer" |list: Ref, trial: Ref, to: Cell| rules::offer(heap, list, trial, to)?;
        play "int $play" MOVES |made: Ref| boards::play(host, heap, made)?;
        same_move "bool $sameMove" |a: Option<Ref>, b: Option<Ref>| rules::same_move(heap, a, b);
        equal_move "Move $equalMove" |list: Ref, wanted: Option<Ref>| rules::equal_move(heap, list, wanted)?;

        /// All the seats, in order of play.
        seat_list "string[] seats" | | seats::list(host.game, heap, Viewers::ALL)?;
        /// Skips that seat's turns from now on.
        eliminate "void eliminate(seat seat)" WRITES |seat: Ref| seats::eliminate(host.game, heap, seat)?;
        become_seat "string $become" |seat: Ref| seats::enter(host.game, heap, seat)?;
        revert "void $revert" |name: Ref| seats::leave(host.game, heap, name);
        ask "answer $ask" PICKS |prompt: Option<Ref>, options: Option<Ref>, choice: Slot, buttons: Option<Ref>|
            picks::ask(host, heap, prompt, options, Choice::of(choice), buttons)?;
        capture "coord $capture" |tile: Cell| picks::capture(heap, tile);

        /// Shows everyone a line.
        print "void print(anything text)" SPEAKS |text: Slot| speech::print(host, heap, Ref::of(text))?;
        /// Shows one seat a line.
        tell "void tell(seat seat, anything text)" SPEAKS |seat: Ref, text: Slot| speech::tell(host, heap, seat, Ref::of(text))?;
        /// Shows everyone a standing figure beside that seat. `''` takes it away.
        show "void show(seat seat, string label, anything value)" SPEAKS
            |seat: Ref, label: Ref, value: Slot| speech::show(host, heap, seat, label, Ref::of(value))?;
        /// Has the players watch the board as it now is for that long. The game itself does not wait.
        pause "void pause(float seconds)" SPEAKS |seconds: f64| speech::pause(host, heap, seconds)?;
        ran "void $ran" |line: Slot| if let Some(lines) = host.env.lines.as_deref_mut() { lines.insert(line as u32); };
        coord_text "string $coordText" |at: Coord| speech::text(heap, format!("({}, {})", at.0, at.1))?;
        tile_text "string $tileText" |tile: Slot| speech::text(heap, words::cell(heap, Cell(tile)))?;
        board_text "string $boardText" |board: Slot| speech::text(heap, boards::name(heap, Grid(board)))?;
        move_text "string $moveText" |made: Slot| speech::text(heap, words::movement(heap, Ref::of(made)))?;
        piece_text "string $pieceText" |piece: Slot| speech::text(heap, words::piece(host.game, heap, Object(Ref::of(piece))))?;

        /// A float from 0 up to, and without, 1.
        random "float random()" CHANCE | | host.draw(heap, 1 << 53, false)? as f64 / (1_u64 << 53) as f64;
        /// Rolls a die for all to see: 1 to `sides`.
        roll "int roll(int sides)" CHANCE |sides: i32| speech::roll(host, heap, sides)?;
        random_place "coord $randomPlace" CHANCE |board: Grid| boards::random_place(host, heap, board)?;
        random_item "item $randomItem" CHANCE |list: Ref| secrets::random_item(host, heap, list)?;
        shuffle "void $shuffle" CHANCE |list: Ref| secrets::shuffle(host, heap, list)?;

        /// Ends the game at once, with a winner.
        win "void win(seat seat)" ENDS |seat: Ref| ending::win(host, heap, seat, None)?;
        /// The same, with several.
        win_all "void win(string[] seats)" ENDS |seats: Ref| ending::share(host, heap, Some(seats), None)?;
        /// The same, with a message in place of "x wins".
        win_saying "void win(seat seat, string message)" ENDS |seat: Ref, message: Option<Ref>| ending::win(host, heap, seat, message)?;
        /// The same, with several.
        win_all_saying "void win(string[] seats, string message)" ENDS
            |seats: Ref, message: Option<Ref>| ending::share(host, heap, Some(seats), message)?;
        /// Ends the game at once, with no winner.
        draw "void draw()" ENDS | | ending::share(host, heap, None, None)?;
        /// The same, with a message.
        draw_saying "void draw(string message)" ENDS |message: Option<Ref>| ending::share(host, heap, None, message)?;
        begin_case "void $beginCase" | | host.case = Some(String::new());
        end_case "void $endCase" ENDS | | ending::end_case(host, heap)?;

        /// A disc of that colour.
        circle "void look.circle(color color)" |color: Ref| Painted::of(host).sprite("circle", Some(heap.text(color)));
        /// A square of that colour. On a tile, its fill.
        square "void look.square(color color)" |color: Ref| Painted::of(host).sprite("square", Some(heap.text(color)));
        /// A built-in sprite, in the owner's colour.
        sprite "void look.sprite(sprite name)" |name: Ref| Painted::of(host).sprite(heap.text(name), None);
        /// The same, in that colour.
        sprite_in "void look.sprite(sprite name, color color)" |name: Ref, color: Ref| Painted::of(host).sprite(heap.text(name), Some(heap.text(color)));
        /// A picture from the game's files.
        image "void look.image(picture file)" |file: Ref| Painted::of(host).image(heap.text(file));
        /// A piece's colour, or a tile's fill.
        paint "void look.color(color color)" |color: Ref| Painted::of(host).fill(&[heap.text(color)]);
        /// Text in the middle.
        caption "void look.text(anything text)" |text: Ref| Painted::of(host).text = Some(words::caption(heap.text(text)));
        /// A small badge in a corner.
        label "void look.label(anything text)" |text: Ref| Painted::of(host).label = Some(words::caption(heap.text(text)));
        /// On a tile: `'track/ladder'`, `'track/snake'` or `'track/arrow'`, drawn from it to another.
        link "void look.link(sprite name, Tile to)" |name: Ref, to: Slot| Painted::of(host).link(heap.text(name), Cell(to));
        /// Two colours by turns, with the first at the top left.
        checkered "void boardLook.checkered(color first, color second)"
            |first: Ref, second: Ref| Painted::of(host).fill(&[heap.text(first), heap.text(second)]);
        /// One colour for every tile.
        board_color "void boardLook.color(color color)" |color: Ref| Painted::of(host).fill(&[heap.text(color)]);
        /// The same as `color`.
        board_square "void boardLook.square(color color)" |color: Ref| Painted::of(host).fill(&[heap.text(color)]);
        /// A picture behind the whole board.
        board_image "void boardLook.image(picture file)" |file: Ref| Painted::of(host).image(heap.text(file));
    }
}
