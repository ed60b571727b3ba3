//! Keeps the site's types in the web client in step with the Rust ones. `UPDATE=1` rewrites them.

use clix_engine::{Fee, Fees};
use clix_site::accounts::{handles::*, providers::*, sessions::*, settings::*};
use clix_site::games::{catalogue::*, designers::*, projects::*, publishing::*};
use clix_site::globe::{gazetteer::*, maps::*, places::*, whereabouts::*};
use clix_site::money::{fees::*, trades::*, treasury::*, wallet::*};
use clix_site::people::{buddies::*, lobby::*, moderation::*, news::*};
use clix_store::*;
use ts_rs::TS;

#[test]
fn the_generated_typescript_is_current() {
    macro_rules! declarations {
        ($($name:ty)*) => { [$(format!("export {}\n", <$name>::decl().replace("bigint", "number"))),*].concat() };
    }
    let fresh = [
        "// Generated from the site's types. Do not edit.\n\n".to_owned(),
        "import type { Face, GameInfo, Shape } from \"../../protocol/generated\";\n\n".to_owned(),
        declarations!(SignUp SignIn Recovery SignedIn Confirmation PasswordChange NewToken Settings Secret TokenEntry Address),
        declarations!(NewHandle Handles HandleEntry Me OwnAccount ProviderEntry Acquaintance Invitation Relation),
        declarations!(GameEntry Found GamePage SourceFile TagCount Visibility Order Leader Rating Profile NewInvitation),
        declarations!(GameChange OwnGame Workshop GameDesk Release DayOfPlay FaultEntry OlderMatch Quota),
        declarations!(Project NewProject ProjectPage Publication Elsewhere Published),
        declarations!(Lobby OpenMatch QuickMatch Seated OwnMatch Claims HeldSeat),
        declarations!(NewReport Sanction Ruling Cases Report GameCase UserEntry Message),
        declarations!(Fee Fees Tariff Agreement NewFees Consent Cap Proposal TradeEntry TradeState Funds),
        declarations!(Wallet Balances GameBalance Membership Entry Reason PurseKind Pocket CreditMove),
        declarations!(Withdrawal WithdrawalState NewWithdrawal Treasury Total Purchase Grant),
        declarations!(City CountedCity Country CityMap Tiles Neighbour Place PlacePlan PlacePage Door),
        declarations!(Sharing Whereabouts NewWhereabouts OwnWorld),
    ];
    let path = "../web/src/site/generated/index.ts";
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, fresh.concat()).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == fresh.concat(), "run this test with UPDATE=1");
}
