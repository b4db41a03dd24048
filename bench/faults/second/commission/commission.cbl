       IDENTIFICATION DIVISION.
       PROGRAM-ID. COMMISSN.
      * AGENTS' COMMISSION. SALES ARE SORTED BY AGENT, LARGEST FIRST;
      * AN AGENT'S THREE LARGEST NEW POLICIES EARN AN EXTRA POINT.
       ENVIRONMENT DIVISION.
       INPUT-OUTPUT SECTION.
       FILE-CONTROL.
           SELECT SALE-FILE ASSIGN TO 'POLSALES'.
           SELECT PAY-FILE ASSIGN TO 'AGENTPAY'
               ORGANIZATION IS LINE SEQUENTIAL.
           SELECT SORT-FILE ASSIGN TO 'SORTWK'.
       DATA DIVISION.
       FILE SECTION.
       FD  SALE-FILE.
       01  SALE-REC.
           05  SA-AGENT            PIC 9(4).
           05  SA-POLICY           PIC X(6).
           05  SA-LINE             PIC XX.
               88  SA-KNOWN-LINE   VALUE 'LI' 'MO' 'HO' 'TR'.
           05  SA-EVENT            PIC X.
           05  SA-PREMIUM          PIC 9(5)V99.
           05  SA-MONTHS-RUN       PIC 99.
       FD  PAY-FILE.
       01  PAY-LINE                PIC X(50).
       SD  SORT-FILE.
       01  SORT-REC.
           05  SO-AGENT            PIC 9(4).
           05  SO-POLICY           PIC X(6).
           05  SO-LINE             PIC XX.
           05  SO-EVENT            PIC X.
               88  SO-NEW          VALUE 'N'.
               88  SO-LAPSE        VALUE 'L'.
           05  SO-PREMIUM          PIC 9(5)V99.
           05  SO-MONTHS-RUN       PIC 99.
       WORKING-STORAGE SECTION.
       01  WS-IN-EOF               PIC X VALUE 'N'.
       01  WS-SORT-EOF             PIC X VALUE 'N'.
       01  WS-DROPPED              PIC 9(4) VALUE 0.
       01  WS-AGENT                PIC 9(4).
       01  WS-NEW-COUNT            PIC 9(4).
       01  WS-LAPSE-COUNT          PIC 9(4).
       01  WS-RATE                 PIC V999.
       01  WS-EARNED               PIC S9(5)V99 COMP-3.
       01  WS-VOLUME               PIC S9(9)V99 COMP-3.
       01  WS-AGENT-PAY            PIC S9(7)V99 COMP-3.
       01  WS-RUN-PAY              PIC S9(9)V99 COMP-3 VALUE 0.
       01  OUT-LINE.
           05  OL-AGENT            PIC 9(4).
           05  FILLER              PIC X VALUE SPACE.
           05  OL-TEXT             PIC X(10).
           05  OL-AMOUNT           PIC ---,---,--9.99.
       PROCEDURE DIVISION.
       0000-MAIN.
           SORT SORT-FILE
               ON ASCENDING KEY SO-AGENT
               ON DESCENDING KEY SO-PREMIUM
               ON ASCENDING KEY SO-POLICY
               WITH DUPLICATES IN ORDER
               INPUT PROCEDURE IS 1000-SELECT
               OUTPUT PROCEDURE IS 2000-PAY
           MOVE WS-RUN-PAY TO OL-AMOUNT
           DISPLAY 'PAYABLE ' OL-AMOUNT ' DROPPED ' WS-DROPPED
           STOP RUN.
       1000-SELECT.
           OPEN INPUT SALE-FILE
           PERFORM UNTIL WS-IN-EOF = 'Y'
               READ SALE-FILE
                   AT END MOVE 'Y' TO WS-IN-EOF
                   NOT AT END
                       IF SA-KNOWN-LINE AND SA-PREMIUM > 0
                           RELEASE SORT-REC FROM SALE-REC
                       ELSE
                           ADD 1 TO WS-DROPPED
                       END-IF
               END-READ
           END-PERFORM
           CLOSE SALE-FILE.
       2000-PAY.
           OPEN OUTPUT PAY-FILE
           PERFORM 2900-RETURN
           PERFORM 2100-AGENT UNTIL WS-SORT-EOF = 'Y'
           CLOSE PAY-FILE.
       2100-AGENT.
           MOVE SO-AGENT TO WS-AGENT OL-AGENT
           MOVE 0 TO WS-NEW-COUNT WS-LAPSE-COUNT
           MOVE 0 TO WS-VOLUME WS-AGENT-PAY
           PERFORM 2200-POLICY
               UNTIL WS-SORT-EOF = 'Y' OR SO-AGENT NOT = WS-AGENT
           IF WS-VOLUME >= 25000 AND WS-LAPSE-COUNT < 2
               ADD 300 TO WS-AGENT-PAY
               MOVE 'BONUS' TO OL-TEXT
               MOVE 300 TO OL-AMOUNT
               WRITE PAY-LINE FROM OUT-LINE
           END-IF
           IF WS-AGENT-PAY < 0
               MOVE 'OWES' TO OL-TEXT
           ELSE
               MOVE 'PAY' TO OL-TEXT
               ADD WS-AGENT-PAY TO WS-RUN-PAY
           END-IF
           MOVE WS-AGENT-PAY TO OL-AMOUNT
           WRITE PAY-LINE FROM OUT-LINE.
       2200-POLICY.
           EVALUATE SO-LINE
               WHEN 'LI'  MOVE .350 TO WS-RATE
               WHEN 'MO'  MOVE .085 TO WS-RATE
               WHEN 'HO'  MOVE .125 TO WS-RATE
               WHEN OTHER MOVE .200 TO WS-RATE
           END-EVALUATE
           EVALUATE TRUE
               WHEN SO-NEW
                   ADD 1 TO WS-NEW-COUNT
                   ADD SO-PREMIUM TO WS-VOLUME
                   IF WS-NEW-COUNT <= 3
                       ADD .010 TO WS-RATE
                   END-IF
                   COMPUTE WS-EARNED ROUNDED = SO-PREMIUM * WS-RATE
               WHEN SO-LAPSE
                   PERFORM 2300-CLAW-BACK
               WHEN OTHER
                   COMPUTE WS-EARNED = SO-PREMIUM * WS-RATE / 2
           END-EVALUATE
           ADD WS-EARNED TO WS-AGENT-PAY
           MOVE SO-POLICY TO OL-TEXT
           MOVE WS-EARNED TO OL-AMOUNT
           WRITE PAY-LINE FROM OUT-LINE
           PERFORM 2900-RETURN.
       2300-CLAW-BACK.
           MOVE 0 TO WS-EARNED
           IF SO-MONTHS-RUN < 24
               ADD 1 TO WS-LAPSE-COUNT
               COMPUTE WS-EARNED ROUNDED =
                   SO-PREMIUM * WS-RATE * (SO-MONTHS-RUN - 24) / 24
           END-IF.
       2900-RETURN.
           RETURN SORT-FILE
               AT END MOVE 'Y' TO WS-SORT-EOF
           END-RETURN.
