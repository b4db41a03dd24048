       IDENTIFICATION DIVISION.
       PROGRAM-ID. CASHAPP.
      * SPREADS A RECEIPT OVER A CUSTOMER'S OPEN ITEMS, OLDEST FIRST.
      * WHAT IS LEFT IS HELD, AND ADDED TO THE NEXT RECEIPT IF THAT
      * IS FROM THE SAME CUSTOMER. FUNCTION R REFUNDS WHAT IS HELD.
      * STATUS 02 TOO LITTLE TO REFUND, 04 HELD CASH SENT TO SUSPENSE,
      *        08 NOTHING HELD FOR THIS CUSTOMER, 90-91 BAD CALL.
       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01  WS-HELD-FOR             PIC 9(5) VALUE 0.
       01  WS-HELD                 PIC S9(9)V99 COMP-3 VALUE 0.
       01  WS-WAIVERS              PIC 9(3) VALUE 0.
       01  WS-CASH                 PIC S9(9)V99 COMP-3.
       01  WS-DUE                  PIC S9(7)V99 COMP-3.
       01  WS-DISCOUNT             PIC S9(5)V99 COMP-3.
       01  WS-IX                   PIC S9(4) COMP.
       01  WS-PICK                 PIC S9(4) COMP.
       01  WS-OLDEST               PIC S9(4) COMP.
       LINKAGE SECTION.
       01  AL-CONTROL.
           05  AL-FUNCTION         PIC X.
               88  AL-APPLY        VALUE 'A'.
               88  AL-REFUND       VALUE 'R'.
           05  AL-CUSTOMER         PIC 9(5).
           05  AL-RECEIPT          PIC 9(6)V99.
           05  AL-LEFT             PIC 9(8)V99.
           05  AL-STATUS           PIC 99.
       01  AL-ITEMS.
           05  AL-COUNT            PIC 99.
           05  AL-ITEM OCCURS 1 TO 12 TIMES DEPENDING ON AL-COUNT.
               10  IT-AGE-DAYS     PIC 9(3).
               10  IT-BALANCE      PIC S9(5)V99.
               10  IT-FLAG         PIC X.
                   88  IT-DISPUTED VALUE 'D' 'L'.
               10  IT-RESULT       PIC X.
       PROCEDURE DIVISION USING AL-CONTROL AL-ITEMS.
       0000-MAIN.
           MOVE 0 TO AL-STATUS AL-LEFT
           EVALUATE TRUE
               WHEN AL-REFUND
                   PERFORM 5000-REFUND
               WHEN NOT AL-APPLY
                   MOVE 90 TO AL-STATUS
               WHEN AL-COUNT < 1 OR AL-COUNT > 12
                   MOVE 91 TO AL-STATUS
               WHEN OTHER
                   PERFORM 1000-APPLY
           END-EVALUATE
           GOBACK.
       1000-APPLY.
           IF AL-CUSTOMER NOT = WS-HELD-FOR
               IF WS-HELD > 0
                   MOVE 4 TO AL-STATUS
               END-IF
               MOVE 0 TO WS-HELD
               MOVE 0 TO WS-WAIVERS
               MOVE AL-CUSTOMER TO WS-HELD-FOR
           END-IF
           COMPUTE WS-CASH = AL-RECEIPT + WS-HELD
           PERFORM 2000-CLASSIFY
               VARYING WS-IX FROM 1 BY 1 UNTIL WS-IX > AL-COUNT
           PERFORM 3000-FIND-OLDEST
           PERFORM UNTIL WS-PICK = 0 OR WS-CASH = 0
               PERFORM 4000-SETTLE
               PERFORM 3000-FIND-OLDEST
           END-PERFORM
           MOVE WS-CASH TO WS-HELD AL-LEFT.
       2000-CLASSIFY.
           EVALUATE TRUE
               WHEN IT-DISPUTED (WS-IX)
                   MOVE 'X' TO IT-RESULT (WS-IX)
               WHEN IT-BALANCE (WS-IX) <= 0
                   SUBTRACT IT-BALANCE (WS-IX) FROM WS-CASH
                   MOVE 0 TO IT-BALANCE (WS-IX)
                   MOVE 'C' TO IT-RESULT (WS-IX)
               WHEN OTHER
                   MOVE 'O' TO IT-RESULT (WS-IX)
           END-EVALUATE.
       3000-FIND-OLDEST.
           MOVE 0 TO WS-PICK
           MOVE -1 TO WS-OLDEST
           PERFORM VARYING WS-IX FROM 1 BY 1
                   UNTIL AL-COUNT < WS-IX
               IF IT-RESULT (WS-IX) = 'O'
                  AND IT-AGE-DAYS (WS-IX) > WS-OLDEST
                   MOVE WS-IX TO WS-PICK
                   MOVE IT-AGE-DAYS (WS-IX) TO WS-OLDEST
               END-IF
           END-PERFORM.
       4000-SETTLE.
           MOVE 0 TO WS-DISCOUNT
           IF IT-AGE-DAYS (WS-PICK) <= 10
               COMPUTE WS-DISCOUNT ROUNDED =
                   IT-BALANCE (WS-PICK) * 0.0175
           END-IF
           COMPUTE WS-DUE = IT-BALANCE (WS-PICK) - WS-DISCOUNT
           EVALUATE TRUE
               WHEN WS-CASH >= WS-DUE
                   SUBTRACT WS-DUE FROM WS-CASH
                   MOVE 0 TO IT-BALANCE (WS-PICK)
                   MOVE 'S' TO IT-RESULT (WS-PICK)
      * A CUSTOMER IS LET OFF A SMALL SHORTFALL TWICE AT MOST.
               WHEN WS-DUE - WS-CASH <= 5 AND WS-WAIVERS < 2
                   ADD 1 TO WS-WAIVERS
                   MOVE 0 TO WS-CASH IT-BALANCE (WS-PICK)
                   MOVE 'W' TO IT-RESULT (WS-PICK)
               WHEN OTHER
                   SUBTRACT WS-CASH FROM IT-BALANCE (WS-PICK)
                   MOVE 0 TO WS-CASH
                   MOVE 'P' TO IT-RESULT (WS-PICK)
           END-EVALUATE.
       5000-REFUND.
           EVALUATE TRUE
               WHEN AL-CUSTOMER NOT = WS-HELD-FOR
                   MOVE 8 TO AL-STATUS
               WHEN WS-HELD < 1
                   MOVE 2 TO AL-STATUS
               WHEN OTHER
                   MOVE WS-HELD TO AL-LEFT
                   INITIALIZE WS-HELD
           END-EVALUATE.
