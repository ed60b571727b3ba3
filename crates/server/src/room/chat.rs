//! A match's chat, for players and spectators alike.

use clix_store::{CHAT_KEPT, Change, ChatRecord, TokenHash, User};

use super::Room;
use super::moves::check_id;
use super::seats::display_name;
use crate::failure::{Failure, Result};
use crate::limits;
use crate::protocol::{ChatLine, NewChat, ServerMessage};

impl Room {
    /// With no token, the speaker is a spectator.
    pub async fn say(&mut self, token: Option<TokenHash>, user: Option<User>, line: NewChat) -> Result<()> {
        self.expect_voice(user.as_ref().map(|user| user.id)).await?;
        let (seat, name, user) = match token {
            Some(_) => {
                let seat = self.player(token).await?;
                let seat = &self.seats[seat.index()];
                let speaker = (Some(seat.record.name.clone()), seat.record.player.clone(), seat.user());
                self.expect_voice(speaker.2).await.map(|()| speaker)?
            }
            None if let Some(user) = user => (None, Some(user.name), Some(user.id)),
            None => (None, display_name(line.name)?, None),
        };
        let text = line.text.trim();
        if !(1..=limits::CHAT_CHARS).contains(&text.chars().count()) {
            let sentence = format!("A line of chat must have from 1 to {} characters.", limits::CHAT_CHARS);
            return Err(Failure::malformed(sentence));
        }
        if let Some(id) = &line.id {
            check_id(id)?;
            // Spectators share their ids, so only the same words under one are taken for a repeat.
            if self.chat.iter().any(|said| said.request == line.id && said.seat == seat && said.text == text)
            {
                return Ok(());
            }
        }
        let number = self.lines_said;
        self.lines_said += 1;
        let record = ChatRecord { number, request: line.id, seat, name, text: text.into(), user };
        self.commit(vec![Change::Chat(record.clone())]).await?;
        self.announce(ServerMessage::Chat { line: shown(&record) });
        if self.chat.len() >= CHAT_KEPT as usize {
            self.chat.pop_front();
        }
        self.chat.push_back(record);
        Ok(())
    }

    pub fn chat_lines(&self) -> Vec<ChatLine> {
        self.chat.iter().map(shown).collect()
    }
}

fn shown(record: &ChatRecord) -> ChatLine {
    let ChatRecord { number, seat, name, text, user, .. } = record.clone();
    ChatLine { number, seat, member: user.is_some(), name, text }
}
